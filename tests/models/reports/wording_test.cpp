#include "models/catalog/names.h"
#include "models/hardware/distance.h"
#include "models/library/catalog_store.h"
#include "models/reports/citations.h"
#include "models/reports/comparison_report.h"
#include "models/reports/display.h"
#include "models/reports/run_report.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

TEST(Display, Durations) {
    const std::map<double, std::string> cases{{812.4, "812 ns"},    {999.6, "1.00 µs"},   {1125, "1.13 µs"},
                                              {9996, "10.0 µs"},    {279371, "279.4 µs"}, {999960, "1.00 ms"},
                                              {1533861, "1.53 ms"}, {2.5e12, "2500.0 s"}};
    for (const auto& [nanoseconds, text] : cases) {
        EXPECT_EQ(formatDuration(nanoseconds), text);
    }
}

TEST(Display, ASmallGapIsNotRoundedAway) {
    EXPECT_EQ(formatRatio(1.2394), "1.24×");
    EXPECT_EQ(formatRatio(1.0003), "1.0003×");
    EXPECT_EQ(formatPercent(0.0003), "0.03%");
    EXPECT_EQ(formatPercent(0.9997), "99.97%");
}

TEST(Names, TitlesDropTheNumberAndCaseTheirAcronyms) {
    EXPECT_EQ(operationTitle("028_nvfp4_attention_qkv_projection_with_rope"),
              "NVFP4 attention QKV projection with RoPE");
    EXPECT_EQ(operationTitle("fused_add_rmsnorm_h2048"), "Fused add RMSNorm h2048");
    EXPECT_EQ(operationTitle("Gated net chunk_fwd"), "Gated net chunk_fwd");
    EXPECT_LT(naturalKey("m=9"), naturalKey("M=10"));
}

const Entry fastest{.author = "Team Ant", .latencyNs = 80'000, .score = 0.8, .source = "sol-execbench"};
const Entry best{.author = "Team Bee", .latencyNs = 100'000, .score = 0.9, .source = "sol-execbench"};
const Entry elsewhere{.author = "Team Cat", .latencyNs = 40'000, .stack = "v1", .gpu = "Other"};

TEST(Verdict, LeadsWithTheAnswerAndNamesTheBasis) {
    const Shelf shelf({fastest, best});
    const auto verdict = [&](const Entry& entry, RankBy basis) {
        const auto comparison = compareWithLeader(*shelf.snapshot(), shelf[entry], basis);
        return verdictOf(comparison, comparison.rows.at(0)).line();
    };
    EXPECT_EQ(verdict(best, RankBy::Latency), "1.25× slower than #1: 20.0 µs behind, needs 20.0% less time");
    EXPECT_EQ(verdict(fastest, RankBy::Latency),
              "This run is the best known by latency: 1.25× faster than #2, Team Bee");
    EXPECT_THAT(verdict(fastest, RankBy::Score), testing::StartsWith("SOL score 0.1000 below #1"));
    EXPECT_EQ(standingLine(shelf[best]), "Rank 2 of 2 known by latency · 1st by SOL score");
}

TEST(Verdict, AcrossGroupsThereAreFiguresButNoRank) {
    Shelf shelf({fastest, elsewhere});
    const auto comparison = compareRuns(*shelf.snapshot(), std::array{&shelf[fastest], &shelf[elsewhere]});
    EXPECT_THAT(incomparabilityText(comparison), HasSubstr("differ in protocol and environment"));
    EXPECT_EQ(verdictOf(comparison, comparison.rows.at(0)).headline, "0.50× the time of the first run");

    const std::array manifests{*shelf.library().catalog().manifestsOf(shelf[fastest]),
                               *shelf.library().catalog().manifestsOf(shelf[elsewhere])};
    std::map<std::string, bool> differs;
    for (const auto& row : sideBySide(comparison, manifests)) {
        differs[row.label] = row.anyDiffers();
    }
    EXPECT_TRUE(differs.at("harness version"));
    EXPECT_FALSE(differs.at("harness name"));
    EXPECT_FALSE(differs.contains("rank by latency"));
}

TEST(Verdict, AWrongKernelNeverWins) {
    Entry wrong = fastest;
    wrong.latencyNs = 800;
    wrong.spec = {{"status", "incorrect_numerical"}};
    const Shelf shelf({fastest, wrong});
    const auto line = [](const Comparison& comparison) {
        return verdictOf(comparison, comparison.rows.at(0)).line();
    };
    EXPECT_EQ(line(compareWithLeader(*shelf.snapshot(), shelf[wrong], RankBy::Latency)),
              "This run is not ranked: STATUS_INCORRECT_NUMERICAL; its figure is 0.01× that of #1");
    EXPECT_THAT(line(compareRuns(*shelf.snapshot(), std::array{&shelf[wrong], &shelf[fastest]})),
                testing::StartsWith("The first run is not ranked"));
}

TEST(Report, HasTheSectionsOfAPageInOrder) {
    Shelf shelf({best});
    std::vector<std::string> titles;
    for (const auto& section :
         reportOn(shelf[best], *shelf.library().catalog().manifestsOf(shelf[best]), Distance())) {
        titles.push_back(section.title);
        EXPECT_FALSE(section.rows.empty() && section.note.empty()) << section.title;
    }
    EXPECT_THAT(titles,
                testing::ElementsAre("Distance to the hardware", "Identity", "Correctness", "Workload",
                                     "Measurements", "Protocol", "Environment", "Artifacts",
                                     "Replications and notes", "Publication", "Operation"));
    EXPECT_THAT(contextLine(shelf[best], Instant::parse("2026-08-29T00:00Z")->time), HasSubstr("stale"));
    EXPECT_EQ(contextLine(shelf[best], Instant::parse("2026-08-28T00:00Z")->time),
              "source-native comparison · observed 2026-03-01");
}

TEST(Report, ACitationIsOneCompleteLine) {
    const Shelf shelf({best});
    EXPECT_EQ(citation(*shelf.snapshot(), shelf[best], Instant::parse("2026-12-31T23:59Z")->time),
              fmt::format("Team Bee, Toy GEMM, rows=64, Toy T100 · stack v2: 100.0 µs (geometric mean). "
                          "Source: Toy Board: The Toy Board "
                          "makers (CC0-1.0). KernelIndex run {0}, {1}, catalog snapshot of 2026-04-01. "
                          "https://kernelindex.com/runs/{0} (accessed 2026-12-31).",
                          best.id(), best.digest().text()));
}

} // namespace
} // namespace ks::test
