#include "models/limits/limits.h"
#include "tests/app/cli/cli_driver.h"

#include <gmock/gmock.h>

#include <set>

namespace ks::test {
namespace {

class RealLimits : public testing::Test, protected CliDriver {
protected:
    void SetUp() override {
        if (realData().empty()) {
            GTEST_SKIP() << "KERNELSCOPE_REAL_DATA is not set";
        }
        json({"import", realExport(), realData("leaderboard")});
    }
};

TEST_F(RealLimits, RunsHaveTheirKnownFloors) {
    const auto gemm = json({"show", "4f70e984201a"})["limit"];
    expectFields(gemm, {{"bytes", 131'866'624}, {"flops", 174'619'361'280}, {"by", "compute"}});
    EXPECT_NEAR(gemm["floorNs"], 77'609, 0.5);
    EXPECT_NEAR(gemm["ratio"], 1.42, 0.005);
    const auto norm = json({"show", "4805c6a28ed9"})["limit"];
    expectFields(norm, {{"bytes", 356'581'376}, {"by", "memory"}, {"limitedBy", "memory"}});
    EXPECT_NEAR(norm["ratio"], 2.07, 0.005);
    EXPECT_GT(json({"show", "64e2b004cae7"})["limit"]["ratio"], 1);

    const auto qk = json({"problem", "038_flux_multi_head_rmsnorm_qk"});
    EXPECT_EQ(qk["limitedBy"], "memory");
    EXPECT_NEAR(qk["groups"][0]["overBound"], 2.56, 0.005);
    EXPECT_NEAR(qk["groups"][0]["overFloor"], 23'519.0 / 15'995, 1e-4);
    const auto attention = json({"problem", "015", "level:l1"});
    const auto& main = attention["groups"][0];
    EXPECT_EQ(attention["limitedBy"], "compute");
    EXPECT_NEAR(main["overBound"], 2.31, 0.005);
    EXPECT_NEAR(main["overFloor"].get<double>() / main["overBound"].get<double>(), 5.6, 0.05);

    EXPECT_EQ(column({"find", "op:gemm_n4096_k4096", "m=2300"}, "axes"),
              Json({{{"m", 2379}}, {{"m", 2053}}}));
}

TEST_F(RealLimits, NoEstimateIsShownThatARankedRunBeats) {
    json({"import", realData("later/liger-and-kernelbench.jsonl")});
    const auto snapshot = *Library::open(library)->catalog().snapshot();
    const Notebook notebook;
    Limits limits(*snapshot, notebook);
    int shown = 0;
    std::map<std::string, std::set<std::string>> withheld;
    for (const Group& group : snapshot->groups()) {
        // Without a time, which would withhold a floor that it beats by itself.
        const auto distance = limits.ofTime(group, std::nullopt);
        for (const ks::Run* run : group.runs) {
            if (run->eligible && distance.floor) {
                ++shown;
                ASSERT_GE(run->latencyNs(), distance.floor->ns) << run->digest().brief();
            }
        }
        if (distance.noFloor == NoFloor::BeatenByRun) {
            withheld[group.source->slug].insert(*group.operation);
        }
    }
    EXPECT_GT(shown, 7000);
    EXPECT_EQ(withheld["sol-execbench"].size(), 6);
    EXPECT_THAT(withheld["flashinfer-bench"], testing::IsEmpty());
}

} // namespace
} // namespace ks::test
