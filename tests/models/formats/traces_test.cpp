#include "models/base/text.h"
#include "models/formats/read_trials.h"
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
                                        trace(32, 0.01), trace(32, 0), trace(32, 0.02)}))
                            .trials;
    ASSERT_EQ(trials.size(), 1);
    const auto& cases = trials[0].cases;
    ASSERT_EQ(cases.size(), 3);
    EXPECT_EQ(cases[0].medianNs, 20'000);
    EXPECT_THAT(cases[0].samplesNs, ElementsAre(50'000, 10'000, 20'000));
    EXPECT_EQ(cases[0].valueOf(quantities::referenceTime), std::nullopt);
    EXPECT_EQ(cases[1].status, Status::RuntimeError);
    EXPECT_EQ(cases[1].log, "boom");
    EXPECT_FALSE(cases[2].passed());
    EXPECT_EQ(trials[0].gpu, "NVIDIA B200");
}

Json at(int rows, double latencyMs, const char* time) {
    return trace(rows, latencyMs, {{"timestamp", std::string("2026-04-01T") + time}});
}

/// Of each trial, how many samples each case has.
std::vector<std::vector<std::size_t>> samplesIn(const std::vector<Json>& lines) {
    std::vector<std::vector<std::size_t>> all;
    for (const auto& trial : read(jsonLines(lines)).trials) {
        all.emplace_back();
        for (const auto& item : trial.cases) {
            all.back().push_back(item.samplesNs.size());
        }
    }
    return all;
}

TEST(Traces, ACaseThatComesAgainAfterAPauseStartsATrial) {
    using Counts = std::vector<std::vector<std::size_t>>;
    EXPECT_EQ(samplesIn({at(8, 1, "08:00"), at(8, 2, "08:30"), at(8, 3, "09:00")}), (Counts{{3}}));
    EXPECT_EQ(samplesIn({at(8, 1, "08:00"), at(16, 1, "08:00"), at(8, 2, "08:30:01"), at(16, 2, "08:31")}),
              (Counts{{1, 1}, {1, 1}}));
    EXPECT_EQ(samplesIn({at(8, 1, "12:00"), at(8, 2, "08:00")}), (Counts{{1}, {1}}))
        << "joined in the other order";
    EXPECT_EQ(samplesIn({at(8, 1, "08:00"), at(16, 1, "10:00"), at(32, 1, "12:00")}), (Counts{{1, 1, 1}}))
        << "slow cases";
    EXPECT_EQ(samplesIn({at(8, 1, "08:00"), at(16, 2, "10:00"), at(8, 2, "10:01")}), (Counts{{1}, {1, 1}}))
        << "a rerun that starts with a new case";
    EXPECT_EQ(samplesIn({at(8, 1, "08:00"), at(8, 2, "10:00"), at(16, 1, "08:01"), at(16, 2, "10:01")}),
              (Counts{{1, 1}, {1, 1}}))
        << "sorted by case";
    auto renamed = at(8, 2, "10:00");
    renamed["workload"]["uuid"] = "another";
    EXPECT_EQ(samplesIn({at(8, 1, "08:00"), renamed}), (Counts{{1}, {1}}));
}

TEST(Traces, ALineThatStandsTwiceIsACopy) {
    const auto first = at(8, 1, "08:00");
    EXPECT_THAT(samplesIn({first, at(8, 1, "08:01"), first, at(8, 2, "12:00"), first}),
                ElementsAre(ElementsAre(2), ElementsAre(1)));
}

TEST(Traces, EverySpellingOfANumberThatIsNotFiniteIsRead) {
    for (const char* word : {"inf", "-inf", "nan", "-nan", "INF", "+Inf", "-nan(ind)", "\"-nan\""}) {
        auto line = trace(8, 1, {{"correctness", {{"max_relative_error", 12345}}}});
        line.erase("definition");
        const auto reading = read(replaced(line.dump(), "12345", word));
        EXPECT_TRUE(reading.problems.empty()) << word;
        EXPECT_EQ(reading.trials.at(0).operation, unknownOperation);
    }
}

TEST(Traces, EverySpellingOfATimeGivesTheSame) {
    for (const Json& time :
         {Json(1'775'030'400), Json(1'775'030'400.0001), Json("1775030400"), Json(1'775'030'400'000),
          Json(1'775'030'400'000'000'000), Json("2026-04-01T17:00:00+09"), Json("2026-04-01 03:00:00 -0500"),
          Json("2026-04-01 08:00:00 UTC")}) {
        EXPECT_EQ(read(trace(8, 1, {{"timestamp", time}}).dump()).trials.at(0).date().text(),
                  "2026-04-01T08:00:00.000Z")
            << time;
    }
    EXPECT_EQ(read(trace(8, 1, {{"timestamp", 20'260'401}}).dump()).trials.at(0).observedAt, std::nullopt);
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
    EXPECT_EQ(item.medianNs, std::nullopt);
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
    bad["workload"]["axes"] = 1.5;
    const auto reading = read(jsonLines({trace(8, 1, {{"status", "MELTED"}}), bad}));
    ASSERT_EQ(reading.problems.size(), 1);
    EXPECT_EQ(reading.problems[0].line, 2);
    EXPECT_THAT(reading.problems[0].message, HasSubstr("/workload/axes"));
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

TEST(Traces, AnotherSpellingOfAGpuIsAnotherEnvironment) {
    EXPECT_EQ(
        read(jsonLines({trace(8, 1), trace(8, 2, {{"environment", {{"hardware", "NVIDIA B200 180GB"}}}})}))
            .trials.size(),
        2);
}

TEST(Traces, ParametersKeepTheirTypes) {
    auto line = trace(8, 1);
    line["workload"]["axes"].update(
        {{"a", "bf16"}, {"b", true}, {"c", 0.5}, {"d", 4.0}, {"e", nullptr}, {"f", {1, 2}}, {"g", 1e300}});
    auto other = line;
    other["workload"]["axes"]["a"] = "BF16";
    const auto cases = read(jsonLines({line, other, line})).trials.at(0).cases;
    ASSERT_EQ(cases.size(), 2);
    EXPECT_EQ(
        cases[0].parameters,
        (Parameters{
            {"Rows", 8}, {"a", "bf16"}, {"b", true}, {"c", 0.5}, {"d", 4}, {"f", "[1,2]"}, {"g", 1e300}}));
}

TEST(Traces, ADeviceNamesTheGpuUnlessItIsAPlace) {
    const auto gpuOf = [](const Json& device) {
        return read(trace(8, 1, {{"environment", {{"hardware", nullptr}, {"device", device}}}}).dump())
            .trials.at(0)
            .gpu;
    };
    EXPECT_EQ(gpuOf("NVIDIA_H200"), "NVIDIA H200");
    for (const Json& place :
         {Json("cuda:0"), Json("CUDA"), Json("cpu"), Json(1), Json(""), Json({{"index", 0}})}) {
        EXPECT_EQ(gpuOf(place), std::nullopt) << place;
    }
}

} // namespace
} // namespace ks::test
