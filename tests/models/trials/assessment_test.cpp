#include "models/catalog/sol_score.h"
#include "models/formats/read_trials.h"
#include "models/library/trial_store.h"
#include "models/reports/trial_comparison_text.h"
#include "models/reports/trial_report.h"
#include "models/trials/progress.h"
#include "models/trials/trial_comparison.h"
#include "tests/support/board_fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Trial trialOf(const std::string& traces) {
    return readTrials(Input::text("traces", traces)).trials.at(0);
}

TrialComparison compared(const Trial& first, const Trial& second) {
    const Assessor assessor(std::make_shared<const Snapshot>(Records()), std::make_shared<const TrialSet>());
    return compareTrials(*assessor.assess(std::make_shared<const Trial>(first)),
                         *assessor.assess(std::make_shared<const Trial>(second)));
}

class Assessments : public testing::Test {
protected:
    void SetUp() override { shelf.add(wholeBoard()); }
    Assessment of(const Trial& trial, const AssessOptions& options = {}) const {
        return *Assessor(shelf.snapshot(), std::make_shared<const TrialSet>(),
                         {options.calibration, options.stack})
                    .assess(std::make_shared<const Trial>(trial));
    }

    Shelf shelf;
    Trial mine = trialOf(tracesOf());
};

TEST(SolScore, FollowsTheLeaderboardsFormula) {
    EXPECT_EQ(solScore(30, 30, 10), 0.5);
    EXPECT_EQ(solScore(10, 30, 10), 1);
    EXPECT_EQ(solScore(70, 30, 10), 0.25);
    EXPECT_EQ(solScore(10, 10, 10), 1);
    EXPECT_EQ(solScore(11, 9, 10), 0);
    EXPECT_EQ(solScore(9, 12, 10), 2);
    EXPECT_EQ(solScore(8, 12, 10), std::nullopt);
    EXPECT_EQ(speedupToScore(std::array{ScoredTime{30, 30, 10}}, 1.01), std::nullopt);
}

TEST_F(Assessments, ACompleteTrialIsScoredAndProjected) {
    const auto result = of(mine);
    EXPECT_NEAR(*result.geomeanNs, 30'000, 1e-6);
    EXPECT_NEAR(*result.solScore, (2.0 / 3 + 16.0 / 23) / 2, 1e-12);
    EXPECT_EQ(result.fasterCases, 2);
    EXPECT_NEAR(*result.cases[0].scoreLost, 1.0 / 6, 1e-12);
    const auto report = trialReport(result);
    EXPECT_EQ(report.rank,
              "Projected 3rd by latency and by SOL score, against 3 entries (B200 · stack v1.1)");
    EXPECT_EQ(report.latencyGap,
              "1.50× slower than #1 by latency (Team Ant, 20.0 µs): 10.0 µs behind. To pass it, "
              "every case must get 1.501× faster.");
    EXPECT_THAT(report.scoreGap, HasSubstr("0.1688 below #1 by SOL score (Team Bee, 0.8500)"));
    EXPECT_THAT(report.caveat, HasSubstr("1,500 MHz"));
    EXPECT_EQ(report.missing, "");
    EXPECT_FALSE(result.projection->approximate);
}

TEST_F(Assessments, TheSpeedUpNeededIsJustEnough) {
    const double needed = *of(mine).projection->scoreSpeedup;
    EXPECT_EQ(of(mine, {1 / (needed * 1.001)}).projection->scoreRank, 1);
    EXPECT_EQ(of(mine, {1 / (needed * 0.999)}).projection->scoreRank, 2);
}

TEST_F(Assessments, CalibrationMovesTheScoreAndRankButNotWhatWasMeasured) {
    const auto result = of(mine, {2});
    EXPECT_NEAR(*result.geomeanNs, 30'000, 1e-6);
    EXPECT_NEAR(*result.solScore, (0.4 + 0.5) / 2, 1e-12);
    EXPECT_EQ(result.fasterCases, 0);
    EXPECT_EQ(result.projection->rank, 4);
}

TEST_F(Assessments, WhatGivesNoScoreSaysWhy) {
    auto elsewhere = mine;
    elsewhere.gpu = "NVIDIA GB200";
    auto unknown = mine;
    unknown.operation = "010_other";
    for (const auto& [trial, cause] :
         {std::pair{trialOf(trace(8, 0.02).dump()), "1 was not run"},
          {trialOf(jsonLines({trace(8, 0.02), trace(64, 0.02, {{"status", "TIMEOUT"}})})), "1 failed"},
          {trialOf(tracesOf("mine", 0)), "1 failed"},
          {elsewhere, "the bounds hold for B200, and this ran on NVIDIA GB200"},
          {unknown, "no operation called 010_other"}}) {
        const auto result = of(trial);
        EXPECT_FALSE(result.solScore || result.projection) << cause;
        EXPECT_THAT(trialReport(result).missing, HasSubstr(cause));
    }
}

TEST_F(Assessments, DoubtfulTimesAreFlagged) {
    EXPECT_THAT(trialReport(of(trialOf(tracesOf("mine", 0.009)))).warnings,
                ElementsAre(HasSubstr("implausible")));
    mine.harness = "kernelscope-harness";
    mine.timer = "cuda_events";
    EXPECT_THAT(trialReport(of(mine)).warnings,
                ElementsAre(HasSubstr("Approximate: timed with cuda_events")));
}

TEST_F(Assessments, CasesOutsideTheSuiteAreLeftOutOfTheProjection) {
    const auto result = of(trialOf(tracesOf() + trace(999, 5).dump()));
    EXPECT_NEAR(*result.projection->latencyNs, 30'000, 1e-6);
    EXPECT_THAT(trialReport(result).warnings, ElementsAre(HasSubstr("1 case outside the suite")));
}

TEST_F(Assessments, CasesWithTheSameAxesJoinInOrder) {
    auto twins = problemReply();
    twins["data"]["name"] = mine.operation = "twins";
    twins["data"]["workloads"][1]["axes"]["Rows"] = 8;
    shelf.add(twins.dump());
    mine.cases[1].parameters = {{"ROWS", 8}};
    EXPECT_NEAR(*of(mine).solScore, (2.0 / 3 + 16.0 / 23) / 2, 1e-12);
}

TEST_F(Assessments, TheNewestStackIsUsedUnlessAnotherIsChosen) {
    shelf.add(entriesReply({{4, "Team Dog", 0.04, 0.6, {{"evaluation_stack_version", "v1.10"}}}}, 9));
    EXPECT_THAT(trialReport(of(mine)).rank,
                HasSubstr("1st of those known by latency and by SOL score; only 1 entry is known"));
    EXPECT_EQ(of(mine, {.stack = "1.1"}).projection->rank, 3);
    EXPECT_THAT(trialReport(of(mine, {.stack = "v7"})).missing, HasSubstr("no entries on stack v7"));
}

TEST(TrialComparisons, VerdictsRespectNoise) {
    const auto repeated = [](int rows, std::initializer_list<double> times) {
        std::string lines;
        for (const double time : times) {
            lines += trace(rows, time).dump() + '\n';
        }
        return lines;
    };
    const auto first = std::make_shared<Trial>(trialOf(repeated(1, {10, 10.1}) + repeated(2, {10, 10.1}) +
                                                       repeated(3, {10, 13}) + repeated(4, {10}) +
                                                       repeated(5, {1}) + repeated(6, {1})));
    const auto second = std::make_shared<Trial>(trialOf(repeated(1, {13, 13.1}) + repeated(2, {7, 7.1}) +
                                                        repeated(3, {12, 14}) + repeated(4, {1, 1.1}) +
                                                        repeated(5, {0}) + repeated(7, {1})));
    const auto verdicts = [&] {
        std::map<std::int64_t, CaseVerdict> byRows;
        const auto comparison = compared(*first, *second);
        for (const auto& item : comparison.cases) {
            byRows[*comparison.parametersOf(item)[0].wholeNumber()] = item.verdict;
        }
        std::vector<CaseVerdict> inOrder;
        std::ranges::transform(byRows, std::back_inserter(inOrder),
                               [](const auto& entry) { return entry.second; });
        return inOrder;
    };
    using enum CaseVerdict;
    EXPECT_THAT(verdicts(),
                ElementsAre(Slower, Faster, WithinNoise, NoiseUnknown, Failed, OnlyFirst, OnlySecond));
    second->timer = "cuda_events";
    second->gpu = "H100";
    EXPECT_EQ(verdicts()[0], NotComparable);
    EXPECT_THAT(headlineOf(compared(*first, *second)), HasSubstr("Not comparable: another GPU and timer"));
}

TEST_F(Assessments, ProgressCountsOnlyTrialsThatCompare) {
    shelf.add(tracesOf("a") + tracesOf("slower", 0.03) + trace(8, 0.011).dump() + '\n' +
              tracesOf("faster", 0.015) + trace(8, 0.001, {{"environment", {{"hardware", "H100"}}}}).dump());
    const auto assessor =
        std::make_shared<const Assessor>(shelf.snapshot(), *shelf.library().trials().list());
    std::vector<std::pair<bool, bool>> steps;
    for (const auto& step : progressOf(assessor->trials().find(1), assessor).steps) {
        steps.emplace_back(step.comparable, step.best);
    }
    EXPECT_THAT(steps, ElementsAre(std::pair(true, true), std::pair(true, false), std::pair(false, false),
                                   std::pair(true, true)));
}

TEST_F(Assessments, UnknownParametersDoNotKeepACaseFromItsSuite) {
    for (auto& item : mine.cases) {
        item.parameters.insert(item.parameters.end(),
                               {{"dtype", "bf16"}, {"causal", true}, {"dropout", 0.1}, {"num_warps", 4}});
    }
    mine.cases[0].parameters[0].value = "8";
    EXPECT_EQ(of(mine).solScore, of(trialOf(tracesOf())).solScore);
    // A misspelt axis must not pass for one of them.
    mine.cases[1].parameters[0].name = "Row";
    EXPECT_EQ(of(mine).suiteCasesRun, 1);
}

TEST_F(Assessments, VariantsOfASweepCompareCaseByCase) {
    auto other = trialOf(tracesOf("other", 0.04, 0.09));
    std::ranges::reverse(other.cases);
    for (std::size_t i = 0; i < 2; ++i) {
        mine.cases[i].parameters.push_back({"num_warps", 4});
        other.cases[i].parameters.push_back({"num_warps", 8});
    }
    const auto comparison = compareTrials(of(mine), of(other));
    ASSERT_EQ(comparison.cases.size(), 2);
    EXPECT_EQ(comparison.cases[0].ratio, 2);
}

TEST_F(Assessments, ACaseNeedsNoSamplesAndMayHaveOnlyAThroughput) {
    mine.cases[0] = {.parameters = {{"Rows", 8}}, .summary = TimeSummary{20'000, 500, {{0.8, 21'000}}, 100}};
    EXPECT_NEAR(*of(mine).suiteNs, 30'000, 1e-6);
    EXPECT_EQ(caseFacts(mine.cases[0]), "100 samples, mean 20.0 µs, deviation 500 ns, 80% under 21.0 µs");

    mine.cases[0] = {.parameters = {{"Rows", 8}}, .metrics = {{"bandwidth", "GB/s", 4096, Better::Higher}}};
    EXPECT_EQ(of(mine).passed, 2);
    EXPECT_EQ(caseFacts(mine.cases[0]), "bandwidth 4,096 GB/s");
    EXPECT_THAT(trialReport(of(mine)).missing, HasSubstr("1 gave no time"));
    EXPECT_EQ(compareTrials(of(mine), of(mine)).cases.back().verdict, CaseVerdict::NoiseUnknown);

    mine.cases[0].metrics[0].better.reset();
    EXPECT_EQ(verdictOf(of(mine)), TrialVerdict::Failed);
}

TEST_F(Assessments, SkippedAndUncheckedCasesNeitherPassNorFail) {
    mine.cases[0].checking = Checking::Unchecked;
    EXPECT_THAT(trialReport(of(mine)).verdict, HasSubstr("Unchecked: 1 of 2 cases"));
    EXPECT_TRUE(of(mine).projection->approximate);

    mine.cases[0].checking = Checking::Skipped;
    EXPECT_EQ(trialReport(of(mine)).verdict, "Incomplete: 1 of the suite's 2 cases run, none failed");
    EXPECT_NEAR(*of(mine).geomeanNs, 45'000, 1e-6);
    EXPECT_TRUE(trialReport(of(mine)).warnings.empty());
}

TEST_F(Assessments, AProfilersTimeIsNeverProjected) {
    auto profile = mine;
    profile.profiled = true;
    EXPECT_FALSE(of(profile).projection || of(profile).solScore || of(profile).cases[0].score);
    EXPECT_THAT(trialReport(of(profile)).missing, HasSubstr("a profiler timed it"));
    EXPECT_THAT(compareTrials(of(mine), of(profile)).differs, ElementsAre("timer"));
}

TEST_F(Assessments, ALogThatFellBackToEventsNamesTheTimer) {
    const auto logging = [&](const char* log) {
        return trialOf(jsonLines({trace(8, 0.02), trace(64, 0.045, {{"log", log}})}));
    };
    EXPECT_EQ(logging("CUPTI is missing. Falling back to CUDA events.").timer, "cuda_events");
    EXPECT_TRUE(of(logging("timer: cuda_event (fallback)")).projection->approximate);
    EXPECT_EQ(logging("falling back to cuBLAS\nrecorded a CUDA event").timer, std::nullopt);
}

TEST_F(Assessments, AGroupsChartGetsTheLastTrialsTheFastestAndTheWanted) {
    for (int i = 1; i <= 8; ++i) {
        shelf.add(tracesOf(std::to_string(i), i == 2 ? 0.011 : 0.02));
    }
    const Assessor assessor(shelf.snapshot(), *shelf.library().trials().list());
    std::vector<TrialId> ids;
    for (const auto& figures : assessor.projectedOn(*of(mine).group(), 2, 4)) {
        ids.push_back(figures.listed->id);
    }
    EXPECT_THAT(ids, ElementsAre(2, 4, 7, 8));
}

} // namespace
} // namespace ks::test
