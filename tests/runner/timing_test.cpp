// The leaderboard's procedure, around the scripted device.
#include "runner/harness/sampling.h"
#include "runner/jobs/job_trial.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>

#include <fstream>

namespace ks::test {
namespace {

using namespace runner;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string clearing(cacheClearingKernel);

TEST(Activities, ACallRunsFromItsFirstStartToItsLastEndOnAnyStream) {
    const TracedCall call = callAmong(std::vector<Activity>{{"second", 2500, 4000},
                                                            {"kernelscope_own_read_clock", 4000, 24'000},
                                                            {clearing, 10, 90},
                                                            {"an earlier call", 90, 400},
                                                            {"a copy", 500, 1000},
                                                            {clearing, 1000, 2000},
                                                            {"first", 2010, 2100},
                                                            {"a memset", 1900, 4300}});
    EXPECT_EQ(call.ns, 2400);
    EXPECT_THAT(call.launches, ElementsAre("a memset", "first", "second"));
    EXPECT_EQ(callAmong(std::vector<Activity>{{clearing, 1, 2}}).ns, 0);
}

TEST(Activities, MissingRecordsAreNeverATime) {
    EXPECT_THROW(callAmong({}), TracingError);
    EXPECT_THROW(callAmong(std::vector<Activity>{{"mine", 5, 9}}), TracingError);
    EXPECT_THROW(callAmong(std::vector<Activity>{{clearing, 1, 2}, {"mine", 0, 0}}), TracingError);
}

TEST(Sampling, ThrottledSamplesGoUnlessFewWouldStay) {
    const Samples some = steadyAmong(std::vector<Sample>{{10, 1980}, {30, 990}, {11, 1700}, {12, 1980}}, 3);
    EXPECT_THAT(some.ns, ElementsAre(10, 11, 12));
    EXPECT_EQ(some.clocks.smMhz, 1980);
    EXPECT_THAT(some.warnings, ElementsAre("dropped 1 sample with a clock under 1485 MHz"));

    const Samples most = steadyAmong(std::vector<Sample>{{10, 1980}, {30, 990}, {31, 990}, {32, 990}}, 3);
    EXPECT_THAT(most.ns, ElementsAre(10, 30, 31));
    EXPECT_THAT(most.clocks.throttling.value(), HasSubstr("in most samples"));
}

class Timing : public testing::TestWithParam<Timer> {
protected:
    static CaseResult resultOf(Way way) {
        ToyJob job({way});
        job.request.timer = GetParam();
        return run(job.request).results.at(0);
    }
};

TEST_P(Timing, AKernelThatNeedsZeroedOutputsPassesWithAWarning) {
    for (const Way way : {Way::AddsToItsOutput, Way::SkipsAnElement}) {
        const CaseResult result = resultOf(way);
        EXPECT_TRUE(result.latencyNs) << result.message;
        EXPECT_THAT(result.message,
                    testing::AllOf(HasSubstr("only on zeroed outputs"), HasSubstr("y[0] is NaN")));
    }
}

TEST_P(Timing, AKeptAddressOfAnOutputIsNoticed) {
    EXPECT_THAT(resultOf(Way::KeepsItsOutputsAddress).message, HasSubstr("Outputs move between calls"));
}

TEST_P(Timing, PersistingLinesDontShortenASample) {
    EXPECT_GT(resultOf(Way::PersistsLines).latencyNs, 1000);
}

TEST_P(Timing, ThrottledSamplesAreTakenAgain) {
    const CaseResult result = resultOf(Way::Throttles);
    EXPECT_EQ(result.samplesNs.size(), 50U);
    EXPECT_LT(std::ranges::max(result.samplesNs), 1200);
    EXPECT_EQ(result.clocks.smMhz, 1500);
    EXPECT_THAT(result.message, HasSubstr("dropped 12 samples"));
}

TEST_P(Timing, OnlyCuptiTimesAnotherStream) {
    const CaseResult result = resultOf(Way::OnAnotherStream);
    EXPECT_EQ(result.latencyNs.has_value(), GetParam() == Timer::Cupti);
    EXPECT_THAT(result.message, HasSubstr(GetParam() == Timer::Cupti ? "" : "when the timed stream ended"));
    EXPECT_EQ(resultOf(Way::Synchronises).message.empty(), GetParam() == Timer::Cupti);
}

INSTANTIATE_TEST_SUITE_P(, Timing, testing::Values(Timer::Cupti, Timer::Events),
                         [](const auto& one) { return one.param == Timer::Cupti ? "Cupti" : "Events"; });

TEST(Timer, TheGapBetweenTwoLaunchesCounts) {
    EXPECT_EQ(run(ToyJob({Way::LaunchesTwice}).request).results.at(0).latencyNs, toyMedianNs + 300 + 50);
}

TEST(Timer, WithoutCuptiItIsEventsAndTheTrialSaysSo) {
    ToyJob job({Way::Right, Way::Right});
    job.request.target.setup = "export SCRIPTED_WITHOUT_CUPTI=1";
    const Ran ran = run(job.request);
    EXPECT_EQ(ran.message(), "2 cases passed");
    const Trial trial = trialOf(*planJob(job.request), ran);
    EXPECT_EQ(trial.timer, "cuda_events");
    EXPECT_THAT(
        trial.details,
        testing::Contains(TrialDetail{
            "timing", "Timed by cuda_events, not the leaderboard's CUPTI: libcupti.so was not found"}));

    job.request.timer = Timer::Cupti;
    const Ran insisting = run(job.request);
    EXPECT_EQ(insisting.outcome(), Outcome::ToolMissing);
    EXPECT_TRUE(insisting.results.empty());
}

TEST(Memory, ACaseThatCantFitIsNamedBeforeAnyRuns) {
    const ToyJob job({Way::Right, Way::Right});
    auto problem = *readProblem(HarnessKind::Native, job.request.folder);
    problem.cases[1].axes = {{"n", 13'000'000'000}};
    std::ofstream(job.request.folder / problemFile) << problemText(problem);
    EXPECT_EQ(planJob(job.request)->cases[1].deviceBytes, 208'000'000'000);
    const Ran ran = run(job.request);
    EXPECT_EQ(ran.results.at(0).status, Status::ResourceExceeded);
    EXPECT_EQ(ran.results.at(0).message,
              "it needs 193.7 GiB for two copies of its tensors, and the GPU has 1.0");
    EXPECT_EQ(ran.results.at(1).latencyNs, toyMedianNs);
}

} // namespace
} // namespace ks::test
