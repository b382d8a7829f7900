// Each starts from a problem and two entries. The control's trial takes 40 µs, scores 0.5 and is 3rd or
// lower.
#include "tests/app/cli/cli_driver.h"

namespace ks::test {
namespace {

class HardCases : public testing::Test, protected CliDriver {
protected:
    void SetUp() override {
        if (realData().empty()) {
            GTEST_SKIP() << "KERNELSCOPE_REAL_DATA is not set";
        }
        add("00-problem.json");
        add("00-entries.json");
    }

    void add(const std::string& name) {
        EXPECT_EQ(json({"import", realData("hard-cases/" + name)})["rejected"], 0);
    }
};

TEST_F(HardCases, AGpuUnderDeviceAndExtraParametersGiveTheControl) {
    for (const char* name : {"10-trial.jsonl", "01-gpu-under-device.jsonl", "20-extra-parameters.jsonl"}) {
        add(name);
    }
    const auto trials = json({"trials"});
    ASSERT_EQ(trials.size(), 3);
    for (const auto& trial : trials) {
        expectFields(trial, {{"gpu", "NVIDIA B200"},
                             {"passed", 2},
                             {"solScore", 0.5},
                             {"projectedRank", 3},
                             {"projectedAtLeast", true}});
        EXPECT_NEAR(trial["geomeanNs"].get<double>(), 40'000, 1e-6);
    }
    EXPECT_EQ(json({"trial", "3"})[0]["parameters"],
              Json({{"causal", true}, {"dropout", 0.1}, {"dtype", "bf16"}, {"num_warps", 4}, {"rows", 8}}));
}

TEST_F(HardCases, ANameWithoutItsNumberOrNoNameAtAllIsLinkedByAGuess) {
    for (const char* name :
         {"13-lower-case-inf.jsonl", "02-name-without-number.jsonl", "16-traces-without-names.jsonl"}) {
        add(name);
    }
    const auto trials = json({"trials"});
    EXPECT_EQ(column({"trials"}, "linkGuessed"), Json({false, true, true}));
    EXPECT_EQ(column({"trials"}, "solScore"), Json({0.5, 0.5, nullptr}));
    EXPECT_EQ(trials[0]["projection"]["approximate"], false);
    expectFields(trials[1]["projection"], {{"approximate", true}, {"rank", 3}});
    expectFields(trials[2], {{"operation", "unknown operation"}, {"passed", 2}});
    EXPECT_NEAR(trials[2]["geomeanNs"].get<double>(), 40'000, 1e-6);
}

TEST_F(HardCases, CopiesTwoRepeatsAndAnotherTimerGiveNoVerdict) {
    for (const auto* pair : {"05-line-copied", "06-two-repeats", "07-timer-fallback"}) {
        add(std::string(pair) + "-a.jsonl");
        add(std::string(pair) + "-b.jsonl");
    }
    EXPECT_EQ(column({"trial", "1", "2"}, "verdict"), Json({"noise_unknown", "noise_unknown"}));
    EXPECT_EQ(column({"trial", "3", "4"}, "verdict"), Json({"within_noise", "within_noise"}));
    EXPECT_EQ(column({"trial", "5", "6"}, "verdict"), Json({"not_comparable", "not_comparable"}));
    EXPECT_EQ(json({"trials"})[5]["projection"]["approximate"], true);
}

TEST_F(HardCases, FailuresAndImplausibleTimesShowInTheList) {
    for (const char* name :
         {"08-below-bound-trial.jsonl", "09-rerun-appended.jsonl", "18-shapes-again-failing.jsonl"}) {
        add(name);
    }
    EXPECT_EQ(column({"trials"}, "implausible"), Json({true, false, false, false}));
    EXPECT_EQ(column({"trials"}, "verdict"), Json({"complete", "failed", "complete", "failed"}));
    EXPECT_EQ(json({"trials"})[2]["solScore"], 0.5);
    EXPECT_EQ(column({"trial", "4"}, "inSuite"), Json({true, true}));
    run({"trials"});
    EXPECT_THAT(out, testing::HasSubstr("implausible"));
    EXPECT_NE(json({"check", "3", "--against", "best"}, 1)["against"], 1);
}

TEST_F(HardCases, AFailedTrialNeverSortsAsTheFastest) {
    add("12-failed-sorts-first.jsonl");
    for (const char* order : {"geomeanNs", "-geomeanNs"}) {
        EXPECT_EQ(column({"trials", "--sort", order}, "verdict"), Json({"complete", "failed"}));
    }
}

TEST_F(HardCases, ALongNameOfAGpuTakesItsCalibrationAndCompares) {
    add("10-trial.jsonl");
    add("19-long-gpu-name.jsonl");
    json({"calibration", "B200", "1.25"});
    EXPECT_NEAR(json({"trials"})[1]["projection"]["latencyNs"].get<double>(), 50'000, 1e-6);
    EXPECT_EQ(column({"trial", "1", "2"}, "comparable"), Json({true, true}));
}

} // namespace
} // namespace ks::test
