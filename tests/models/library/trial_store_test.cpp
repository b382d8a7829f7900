#include "models/formats/read_records.h"
#include "tests/support/board_fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TrialReading read(const std::string& text) {
    return readTrials(Input::text("traces", text));
}

TEST(Traces, RepeatsGiveTheirMedianAndPassOnlyTogether) {
    const auto trials = read(jsonLines({trace(8, 0.05), trace(8, 0.01), trace(8, 0.02), trace(16, 0.01),
                                        trace(16, 0.01, {{"status", "RUNTIME_ERROR"}, {"log", "boom"}}),
                                        trace(32, 0.01), trace(32, 0), trace(32, 0.01)}))
                            .trials;
    ASSERT_EQ(trials.size(), 1);
    const auto& cases = trials[0].cases;
    ASSERT_EQ(cases.size(), 3);
    EXPECT_EQ(cases[0].latencyNs, 20'000);
    EXPECT_THAT(cases[0].samplesNs, ElementsAre(50'000, 10'000, 20'000));
    EXPECT_EQ(cases[0].referenceNs, std::nullopt);
    EXPECT_EQ(cases[1].status, Status::RuntimeError);
    EXPECT_EQ(cases[1].log, "boom");
    EXPECT_FALSE(cases[2].passed());
    EXPECT_EQ(trials[0].gpu, "NVIDIA B200");
}

TEST(Traces, AFileSplitsBySolutionAndEnvironment) {
    const auto trials =
        read(tracesOf("a") + "[1/2] PASSED\n" + tracesOf("b") +
             trace(8, 1, {{"environment", {{"libs", {{"torch", "3"}}}}}}).dump() + '\n' +
             trace(8, 1, {{"environment", {{"hardware", nullptr}, {"libs", {{"device_name", "H200"}}}}}})
                 .dump())
            .trials;
    ASSERT_EQ(trials.size(), 4);
    EXPECT_EQ(trials[1].solution, "b");
    EXPECT_EQ(trials[3].gpu, "H200");
}

TEST(Traces, BareInfinityIsMissingButTextIsLeftAlone) {
    auto line = trace(8, 12345, {{"status", "INCORRECT"}, {"log", "got \"NaN\" and -Infinity"}}).dump();
    line.replace(line.find("12345.0"), 7, "-Infinity");
    const auto reading = read(line);
    ASSERT_EQ(reading.trials.size(), 1);
    const TrialCase& item = reading.trials[0].cases[0];
    EXPECT_EQ(item.latencyNs, std::nullopt);
    EXPECT_EQ(item.status, Status::IncorrectNumerical);
    EXPECT_EQ(item.log, "got \"NaN\" and -Infinity");
}

TEST(Traces, ATimeBeyondTheCalendarIsLeftOut) {
    for (const char* time : {"9999-12-31T23:59:59-05:00", "0000-01-01T00:00:00+05:00"}) {
        EXPECT_EQ(read(trace(8, 1, {{"timestamp", time}}).dump()).trials.at(0).observedAt, std::nullopt);
    }
}

TEST(Traces, ABadTraceIsRefusedAloneAndAnUnknownStatusNeverPasses) {
    auto bad = trace(16, 1);
    bad["workload"]["axes"]["Rows"] = 1.5;
    const auto reading = read(jsonLines({trace(8, 1, {{"status", "MELTED"}}), bad}));
    ASSERT_EQ(reading.problems.size(), 1);
    EXPECT_EQ(reading.problems[0].line, 2);
    EXPECT_THAT(reading.problems[0].message, HasSubstr("/workload/axes/Rows"));
    ASSERT_EQ(reading.trials.at(0).cases.size(), 1);
    EXPECT_FALSE(reading.trials[0].cases[0].passed());
    EXPECT_THAT(reading.trials[0].cases[0].log, HasSubstr("MELTED"));
}

TEST(Traces, AnUnreadableDateIsMissingWithAWarning) {
    const auto reading = read(trace(8, 1, {{"timestamp", "01/02/2026"}}).dump());
    EXPECT_EQ(reading.trials.at(0).observedAt, std::nullopt);
    ASSERT_EQ(reading.problems.size(), 1);
    EXPECT_EQ(reading.problems[0].severity, Severity::Warning);
}

class TrialStore : public testing::Test {
protected:
    TrialSetPtr trials() { return last = *shelf.library().trials(last); }
    TrialCounts watch(const std::string& path) {
        const Input input = Input::file(path);
        return shelf.library().importNewTrials({&input, 1}).trials;
    }

    Shelf shelf;
    TempFolder folder;
    TrialSetPtr last;
};

TEST_F(TrialStore, TheSameTracesInAnyLayoutAddNothing) {
    EXPECT_EQ(shelf.add(tracesOf()).summary(), "Added 1 trial");
    EXPECT_EQ(shelf.add(Json{trace(8, 0.02), trace(64, 0.045)}.dump(2)).summary(),
              "Added 0 trials · 1 already known");
    EXPECT_EQ(shelf.add(tracesOf("mine", 0.021)).trials.added, 1);
}

TEST_F(TrialStore, AGrowingFileStaysOneTrialAndKeepsItsName) {
    const auto path = folder.write("out.jsonl", trace(8, 0.02).dump());
    const TrialId id = *watch(path).last;
    ASSERT_TRUE(shelf.library().describeTrial(id, {"first try", "a note"}));
    folder.write("out.jsonl", tracesOf());
    EXPECT_EQ(watch(path).grown, 1);
    ASSERT_EQ(trials()->trials.size(), 1);
    EXPECT_EQ(last->find(id)->cases.size(), 2);
    EXPECT_EQ(last->find(id)->title(), "first try");

    folder.write("out.jsonl", tracesOf("mine", 0.019));
    EXPECT_EQ(watch(path).added, 1);
}

TEST_F(TrialStore, OnlyAnExplicitImportBringsARemovedTrialBack) {
    const auto path = folder.write("out.jsonl", tracesOf() + wholeBoard());
    const TrialId id = *watch(path).last;
    EXPECT_TRUE(shelf.library().imports()->empty());
    ASSERT_TRUE(shelf.library().removeTrials({&id, 1}));
    EXPECT_EQ(watch(path).added, 0);
    EXPECT_TRUE(trials()->trials.empty());
    EXPECT_GT(shelf.add(Input::file(path)).trials.last, id);
}

TEST_F(TrialStore, TrialsAreNoPartOfTheRecords) {
    shelf.add(wholeBoard() + tracesOf());
    const auto stamp = *shelf.library().recordsStamp();
    shelf.add(tracesOf("other"));
    EXPECT_EQ(*shelf.library().recordsStamp(), stamp);
    EXPECT_EQ(*shelf.library().removeImport(1), 3);
    EXPECT_EQ(trials()->trials.size(), 2);
}

TEST_F(TrialStore, OnlyWhatChangedIsLoadedAgain) {
    shelf.add(tracesOf("a") + tracesOf("b") + tracesOf("c"));
    const auto before = trials();
    EXPECT_EQ(trials(), before);
    ASSERT_TRUE(shelf.library().describeTrial(2, {.note = "slow"}));
    ASSERT_TRUE(shelf.library().removeTrials(std::array<TrialId, 1>{3}));
    ASSERT_TRUE(shelf.library().calibrate("b200", 1.25));
    ASSERT_EQ(trials()->trials.size(), 2);
    EXPECT_EQ(last->find(1), before->find(1));
    EXPECT_EQ(last->find(2)->note, "slow");
    EXPECT_EQ(last->calibrationOf("NVIDIA B200"), 1.25);
    EXPECT_EQ(last->calibrationOf("NVIDIA GB200"), 1);
}

TEST_F(TrialStore, ARerunKeepsAllItsFactsAndNeverMerges) {
    const Trial rerun{.operation = "op",
                      .solution = "kernel.cu",
                      .timer = "cuda_events",
                      .details = {{"flags", "3:a\n'b'"}, {"", ""}},
                      .cases = {{.axes = {{"M", 2}},
                                 .latencyNs = 0.1 + 0.2,
                                 .samplesNs = {0.1 + 0.2, 1e21},
                                 .smClockMHz = 1500}}};
    const TrialId id = *shelf.library().addTrial(rerun);
    EXPECT_NE(*shelf.library().addTrial(rerun), id);
    const auto stored = trials()->find(id);
    EXPECT_EQ(stored->details, rerun.details);
    EXPECT_EQ(stored->timer, "cuda_events");
    EXPECT_EQ(stored->cases[0].samplesNs, rerun.cases[0].samplesNs);
    EXPECT_EQ(stored->cases[0].smClockMHz, 1500);
}

TEST_F(TrialStore, ARefusalChangesNothing) {
    shelf.add(tracesOf());
    const auto before = trials();
    EXPECT_FALSE(shelf.library().addTrial({.operation = "op", .cases = {{.axes = {{"a, b=", 1}}}}}));
    EXPECT_FALSE(shelf.library().removeTrials(std::array<TrialId, 2>{1, 9}));
    EXPECT_FALSE(shelf.library().describeTrial(1, {std::string(201, 'x')}));
    EXPECT_FALSE(shelf.library().calibrate("B200", 0));
    EXPECT_EQ(trials(), before);
}

} // namespace
} // namespace ks::test
