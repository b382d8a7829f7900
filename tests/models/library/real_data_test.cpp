#include "models/base/json_parser.h"
#include "models/catalog/names.h"
#include "models/catalog/ranking.h"
#include "models/formats/inspection.h"
#include "models/formats/text_lines.h"
#include "models/library/bundle_export.h"
#include "models/library/catalog_store.h"
#include "models/reports/comparison_report.h"
#include "models/reports/display.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/reports/sheets/sheet_text.h"
#include "models/search/query.h"
#include "models/search/run_name.h"
#include "tests/models/library/real_data_fixture.h"

#include <gmock/gmock.h>

#include <set>

namespace ks::test {
namespace {

using testing::HasSubstr;

class RealData : public RealDataFixture {
protected:
    const ks::Run& run(const std::string& name) const { return **findRun(*shelf.snapshot(), name); }
    std::int64_t count(const char* query) const {
        return std::ssize(search(query, {*shelf.snapshot(), {}})->runs);
    }
};

TEST_F(RealData, EveryStoredDigestKeyAndRecordIsRecomputed) {
    addExport();
    const Input input = Input::file(realExport());
    std::set<std::string> computed;
    for (const auto& found : inspect({&input, 1}, Severity::Error).manifests) {
        computed.insert(found.digest.text());
    }

    std::map<std::string, int> checked;
    std::set<Json> storedEvents;
    const Monitor monitor;
    TextLines lines(input, monitor);
    JsonParser parser;
    while (const auto line = lines.next()) {
        const JsonValue& root = **parser.parse(line->text);
        const std::string table(root.find("table")->text);
        const auto column = [&](const char* name) { return std::string(root.find("row")->find(name)->text); };
        const std::map<std::string, const char*> digests{{"operations", "semanticDigest"},
                                                         {"workloads", "workloadDigest"},
                                                         {"implementations", "implementationDigest"},
                                                         {"benchmark_runs", "runDigest"}};
        if (digests.contains(table)) {
            ASSERT_TRUE(computed.contains(column(digests.at(table)))) << line->number;
            ++checked[table];
        }
        if (table == "benchmark_runs") {
            const auto& found = *shelf.snapshot()->find(Digest::parse(column("runDigest")).value());
            ASSERT_EQ(found.group->key(), column("comparisonKey"));
            ASSERT_EQ(found.record->primary.value_or(Measurement()).value,
                      root.find("row")->find("primaryValue")->number);
        } else if (table == "record_events") {
            storedEvents.insert(
                Json::array({column("comparisonKey"), column("runId"), column("previousRunId")}));
        }
    }
    EXPECT_EQ(
        checked,
        (std::map<std::string, int>{
            {"operations", 449}, {"workloads", 5627}, {"implementations", 4250}, {"benchmark_runs", 7857}}));

    std::set<Json> events;
    for (const auto& group : shelf.snapshot()->groups()) {
        std::string previous;
        for (const auto* holder : recordHistory(group)) {
            events.insert(Json::array({group.key(), *holder->id(), std::exchange(previous, *holder->id())}));
        }
    }
    EXPECT_EQ(events.size(), 2948U);
    EXPECT_TRUE(events == storedEvents);
    EXPECT_THAT(shelf.library().catalog().verify()->failed, testing::IsEmpty());
}

TEST_F(RealData, ABundleOfEveryRunImportsToTheSameKeysRanksAndAuthors) {
    addExport();
    add("pages");
    const auto all = search("", {*shelf.snapshot(), {}})->runs;
    Shelf other;
    EXPECT_THAT(other.add(*bundleOf(shelf.library(), *shelf.snapshot(), all)).problems, testing::IsEmpty());
    const auto again = search("", {*other.snapshot(), {}})->runs;
    EXPECT_TRUE(sheetText(runsSheet("", again), SheetFormat::Csv) ==
                sheetText(runsSheet("", all), SheetFormat::Csv));
}

TEST_F(RealData, TheCatalogHasItsKnownCounts) {
    const auto& report = addExport();
    EXPECT_EQ(shelf.problems(), "");
    EXPECT_EQ(report.runsAdded, 7857);
    EXPECT_EQ(std::pair(report.servingRunsAdded, report.skipped), std::pair(722L, 0L));
    EXPECT_EQ(count("rank>0"), 7771);
    EXPECT_EQ(count("status:failed"), 86);
    EXPECT_EQ(count("sol>=0"), 705);
    EXPECT_EQ(count("gpu:b200"), 4078);
    EXPECT_EQ(count("sol>=0.9"), 148);
    EXPECT_EQ(count("latency<10us"), 403);
    EXPECT_EQ(std::ranges::count(shelf.snapshot()->runs(), Evidence::Reproducible, &ks::Run::evidence), 175);

    const auto groups = [&](auto test) { return std::ranges::count_if(shelf.snapshot()->groups(), test); };
    const auto any = [&](auto test) {
        return groups([&](const Group& group) { return std::ranges::any_of(group.runs, test); });
    };
    EXPECT_EQ(shelf.snapshot()->groups().size(), 1912U);
    EXPECT_EQ(groups([](const Group& group) { return group.ranked > 0; }), 1828);
    EXPECT_EQ(groups([](const Group& group) { return group.contested; }), 298);
    EXPECT_EQ(
        groups([](const Group& group) { return std::ranges::count(group.runs, 1, &ks::Run::rank) > 1; }), 10);
    EXPECT_EQ(any([](const auto* one) { return one->scoreRank == 1; }) -
                  any([](const auto* one) { return one->scoreRank == 1 && one->rank == 1; }),
              19);

    const auto recursive = [](const auto* one) {
        return one->source->slug == solExecBench && authorName(*one) == "Recursive";
    };
    EXPECT_EQ(any(recursive), 99);
    EXPECT_EQ(any([&](const auto* one) { return recursive(one) && one->rank == 1; }), 60);
    EXPECT_EQ(any([&](const auto* one) { return recursive(one) && one->scoreRank == 1; }), 59);

    const auto comparison = compareWithLeader(*shelf.snapshot(), run("c03f4fcd1f80"), RankBy::Latency);
    EXPECT_EQ(comparison.baseline->digest().brief(), "8f4221d54342");
    EXPECT_EQ(comparison.baseline->latencyNs(), 86071);
    EXPECT_NEAR(comparison.rows.at(0).ratio.value(), 1.2394, 0.00005);
    EXPECT_EQ(standingLine(run("c03f4fcd1f80")), "Rank 2 of 3 known by latency · 3rd by SOL score");
    EXPECT_EQ(verdictOf(comparison, comparison.rows.at(0)).line(),
              "1.24× slower than #1: 20.6 µs behind, needs 19.3% less time");
}

TEST_F(RealData, PagesGetTheirKeysBeforeOrAfterTheExport) {
    struct Page {
        const char* digest;
        const char* key;
        const char* figures;
    };
    const std::array pages{
        Page{"ab2a2e2de1263f19d976398a26508e573aaca65cbd8c6c9decc51c623bd416f8",
             "sha256:ed82501960b8fd6d56fa66ea10c54c276ec5c0faa49c31ee73eaea8f069cb78a",
             "1.53 ms, rank 6, SOL 0.4120 · 1.40× slower than the baseline · 0/16 cases faster"},
        Page{"8ea353fccbe6a5daef542a00761a0a409e5a160a086378c25c285e60fe34b409",
             "sha256:ecd12c88a050c836762f2aaaddd5d4419c9ae85a4531584a62e5d046019aca99",
             "279.4 µs, rank 9, SOL 0.5079 · 1.07× faster than the baseline · 9/16 cases faster"}};
    for (const auto& order :
         {std::array{realData("pages"), realExport()}, std::array{realExport(), realData("pages")}}) {
        shelf = Shelf();
        for (const auto& path : order) {
            EXPECT_THAT(shelf.add(Input::file(path)).problems, testing::IsEmpty());
        }
        for (const auto& page : pages) {
            const auto& found = run(page.digest);
            EXPECT_EQ(fmt::format("{}, rank {}, {}", formatPrimary(found), found.publishedRank().value(),
                                  sourceLine(*found.record)),
                      page.figures);
            EXPECT_EQ(found.group->key(), page.key);
            EXPECT_EQ(found.group->title, found.page->operationTitle);
            EXPECT_TRUE(found.group->leaderMissing);
            EXPECT_EQ(stackOf(*shelf.snapshot()->related(*found.group).at(0)), "v1.1");
        }
    }
}

TEST_F(RealData, FilesAsPeopleSaveThem) {
    for (const std::string name : {"page-notepad-utf16.txt", "page-windows-1252.txt", "page-nbsp-indent.txt",
                                   "bundle-in-markdown.md", "bundle-markup-author.json"}) {
        shelf = Shelf();
        ASSERT_EQ(add("as-saved/" + name).runsAdded, 1) << name << shelf.problems();
        EXPECT_EQ(authorName(run("8ea353fc")),
                  name == "bundle-markup-author.json" ? "=1+1 <b>gemm<float></b> \x1b[31m" : "Noble Pegasus");
        EXPECT_EQ(run("8ea353fc").group->title, "Grouped query attention with RoPE and QK norm");
    }
    const std::map<std::string, const char*> refused{
        {"page-manifest-folded.txt", "Show manifest"},
        {"page-latency-edited.txt", "digest mismatch"},
        {"bundle-protocol-edited.json", "protocolDigest: digest mismatch"},
        {"bundle-duplicate-key.json", "duplicate key"}};
    for (const auto& [name, cause] : refused) {
        shelf = Shelf();
        EXPECT_EQ(add("as-saved/" + name).rejected, 1);
        EXPECT_THAT(shelf.problems(), HasSubstr(cause));
        EXPECT_EQ(shelf.runCount(), 0U);
    }
}

TEST_F(RealData, OnlyTheInvalidExamplesFailValidation) {
    const auto inspection = inspect(std::array{Input::file(realData("manifests"))}, Severity::Error);
    std::set<std::string> failed;
    for (const auto& problem : inspection.problems) {
        if (problem.severity == Severity::Error) {
            failed.insert(std::filesystem::relative(problem.file, realData("manifests")));
        }
    }
    EXPECT_THAT(failed, testing::ElementsAre("invalid/ambiguous-duration.yaml", "invalid/bad-digest.yaml",
                                             "invalid/duplicate-key.yaml", "invalid/unknown-field.yaml"));

    // The example's references resolve only if YAML and sets are hashed as KernelIndex hashes them.
    add("manifests/submission-bundle.yaml");
    const auto& example = shelf.snapshot()->runs().front();
    EXPECT_EQ(example.group->operation, "RMSNorm, hidden size 4096");
    EXPECT_EQ(authorName(example), "Meridian Kernels");
}

} // namespace
} // namespace ks::test
