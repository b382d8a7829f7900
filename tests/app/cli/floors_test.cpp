#include "models/base/text.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/gemm_fixtures.h"
#include "tests/support/tool_files.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

class Floors : public testing::Test, protected CliDriver {
protected:
    Json limitOf(const GemmRun& run) { return json({"show", run.digest()})["limit"]; }

    const GemmRun large;
    const GemmRun small{.m = 16, .latencyNs = 8000};
    const GemmRun onH100{.latencyNs = 200'000, .gpu = "NVIDIA H100"};
};

TEST_F(Floors, ARunHasItsFloorByComputeOrByMemory) {
    import(gemmExport({large, small, onH100}));
    expectFields(limitOf(large), {{"bytes", 100'663'296}, {"flops", 137'438'953'472}, {"by", "compute"}});
    EXPECT_NEAR(limitOf(large)["floorNs"], 61'084, 0.1);
    EXPECT_NEAR(limitOf(large)["ratio"], 1.6371, 1e-4);
    expectFields(limitOf(small), {{"floorNs", 33'816'576 / 8000.0}, {"by", "memory"}});
    EXPECT_NEAR(limitOf(onH100)["floorNs"], 138'967.6, 0.1);
    run({"show", large.digest()});
    EXPECT_THAT(out, HasSubstr("It is compute-bound: 1,374 TFLOP/s, 61% of the B200's bf16 peak."));
}

TEST_F(Floors, AnEstimateThatARankedRunBeatsIsWithheldOnItsGpuAndOnThoseWithoutRuns) {
    const GemmRun fromCache{.author = "bee", .m = 16, .latencyNs = 4000};
    import(gemmExport({large, fromCache, onH100}) + replaced(gemmTraces("mine", {{4096, 5}}), "B200", "L4"));
    EXPECT_EQ(limitOf(large), nullptr);
    EXPECT_NE(limitOf(onH100), nullptr);
    EXPECT_EQ(json({"trial", "1"})[0]["limit"], nullptr);
    run({"show", large.digest()});
    EXPECT_THAT(out, HasSubstr("withheld, as the ranked run " + fromCache.digest().substr(7, 12)));
}

TEST_F(Floors, OnlyTheFlopsAreWithheldWhereARunBeatsOnlyThose) {
    const GemmRun clever{.author = "bee", .latencyNs = 50'000};
    import(gemmExport({large, clever}));
    expectFields(limitOf(large), {{"flops", nullptr}, {"by", "memory"}, {"limitedBy", "unknown"}});
}

TEST_F(Floors, TheUserAddsAGpuAndChangesABuiltInOne) {
    const GemmRun toy{.gpu = "Toy T100"};
    import(gemmExport({toy, large}));
    EXPECT_EQ(limitOf(toy), nullptr);
    json({"gpus", "toy_t100", "--bandwidth", "2048"});
    expectFields(limitOf(toy), {{"floorNs", 49'152}, {"by", "memory"}});
    expectFields(json({"gpus", "NVIDIA", "B200", "--bf16", "2000", "--fp4", ""})[0],
                 {{"gigabytesPerSecond", 8000}, {"fp4", nullptr}, {"own", true}});
    EXPECT_NEAR(limitOf(large)["floorNs"], 68'719.5, 0.1);
    expectFields(json({"gpus", "b200", "--reset"})[0], {{"bf16", 2250}, {"own", false}});
    for (const char* bad : {"3,350", "0", "-1", "fast", "1e400"}) {
        EXPECT_EQ(run({"gpus", "X1", "--bandwidth", bad}), 1) << bad;
    }
    EXPECT_EQ(run({"gpus", "X1", "--bf16", "100"}), 1);
    EXPECT_EQ(run({"gpus", "--bandwidth", "100"}), 2);
    EXPECT_EQ(json({"gpus", "X1"}), Json::array());
}

TEST_F(Floors, ATrialsCasesAreRankedByTheScoreThatIsThereToGain) {
    // The large case loses more score, but its bound lies far below its floor of 8 µs.
    import(wideReply(0.001, 0.001).dump() + '\n' + tracesOf("mine", 0.003, 0.009));
    const auto cases = json({"trial", "1"});
    EXPECT_GT(cases[1]["scoreLost"], cases[0]["scoreLost"]);
    EXPECT_EQ(column({"trial", "1"}, "bytes"), Json({8e6, 64e6}));
    EXPECT_NEAR(cases[1]["scoreToGain"], (89.0 / 96 - 89.0 / 97) / 2, 1e-12);
    EXPECT_EQ(column({"limits", "1"}, "limitedBy"), Json({"too_small", "memory"}));
    run({"limits", "1"});
    EXPECT_THAT(out,
                testing::StartsWith("Work on Rows=8 first: it is too small to fill the GPU and takes 3.00×"));
}

TEST_F(Floors, WithoutScoresTheCaseWithTheMostRoomLeadsAndAFailureBeforeIt) {
    import(gemmExport({large}) + gemmTraces("mine", {{16, 0.005}, {2048, 0.2}, {4096, 0.1}}) +
           gemmTraces("broken", {{2048, 0.2}, {16, 0}}));
    EXPECT_EQ(column({"limits", "1"}, "case"), Json({"M=2048", "M=4096", "M=16"}));
    run({"limits", "2"});
    EXPECT_THAT(out, testing::StartsWith("Mend M=16 first"));
}

TEST_F(Floors, AFormulaGivesFlopsUntilItIsTakenBack) {
    import(wideReply(0.001, 0.008).dump() + '\n' + tracesOf());
    const auto flops = [this] { return json({"problem", toyProblem})["cases"][1]["flops"]; };
    EXPECT_EQ(json({"formula", toyProblem, "--flops", "2250 × Rows·width"})["flops"], "2250 * rows*width");
    EXPECT_EQ(flops(), 36e9);
    EXPECT_EQ(json({"limits", "1", "--sort", "-floorNs"})[0]["floorNs"], 16'000);
    for (const auto& [bad, cause] : {std::pair{"2 * cols", "The axes are rows, width"},
                                     {"rows^2", "powers"},
                                     {"rows - 8", "gives 0"},
                                     {"2 *", "no arithmetic"}}) {
        EXPECT_EQ(run({"formula", toyProblem, "--flops", bad}), 1);
        EXPECT_THAT(err, HasSubstr(cause));
    }
    EXPECT_EQ(flops(), 36e9);
    json({"formula", toyProblem, "--reset"});
    EXPECT_EQ(flops(), nullptr);
}

TEST_F(Floors, FormulasServeAProblemThatOnlyATrialKnows) {
    import(gemmTraces("mine", {{100, 0.1}}));
    EXPECT_EQ(run({"formula", toyGemm, "--flops", "m"}), 1);
    json({"formula", toyGemm, "--bytes", "4000000 * m"});
    expectFields(json({"trial", "1"})[0]["limit"],
                 {{"floorNs", 50'000}, {"ratio", 2}, {"basis", "estimated"}});
}

TEST_F(Floors, WhatAToolStatesIsKeptApartFromEstimates) {
    json({"import", folder.write("gemm.csv", toolFiles().at("cutlass")), "--gpu", "B200"});
    const auto first = json({"trial", "1"})[0];
    expectFields(first["limit"], {{"basis", "stated"}, {"bytes", first["metrics"]["bytes"]["value"]}});
}

class Shapes : public testing::Test, protected CliDriver {
protected:
    void SetUp() override {
        import(gemmExport({{"ant", 1000, 30'000},
                           {"ant", 2000, 50'000, "NVIDIA B200", "a", "MIT"},
                           {"bee", 2000, 45'000},
                           {"ant", 2400, 60'000},
                           {"ant", 4096, 99'000, "NVIDIA B200", "a", "MIT"},
                           {"cat", 2300, 150'000, "NVIDIA H100"}}));
    }
    Json times(std::vector<std::string> terms) {
        terms.insert(terms.begin(), "find");
        return column(terms, "latencyNs");
    }
};

TEST_F(Shapes, TheFastestOfTheShapeOrElseTheNearestOnEitherSide) {
    EXPECT_EQ(times({"gemm", "b200", "m=2000"}), Json({45'000}));
    EXPECT_EQ(times({"gemm", "b200", "M=2300", "n=4096"}), Json({60'000, 45'000}));
    expectFields(json({"find", "b200", "m=2300"})[0], {{"axes", {{"m", 2400}}}, {"exact", false}});
    EXPECT_EQ(times({"b200", "m=9000"}), Json({99'000}));
    EXPECT_EQ(column({"find", "m=2300"}, "exact"), Json({true, false, false}));
    EXPECT_EQ(times({"dtype:fp8", "m=2000"}), Json::array());
}

TEST_F(Shapes, OnlyWithUsableSourceOnRequest) {
    EXPECT_EQ(times({"m=2300", "--usable"}), Json({50'000, 99'000}));
}

TEST_F(Shapes, ASuitesTimeIsNeverACasesAndAShapeMustBeGiven) {
    import(wholeBoard());
    EXPECT_EQ(run({"find", "rows=8"}), 0);
    EXPECT_EQ(out, "");
    EXPECT_THAT(err, HasSubstr("only one time for all its cases"));
    for (const char* bad : {"gemm", "m=2,300", "m=big", "q=1"}) {
        EXPECT_EQ(run({"find", bad}), 2) << bad;
    }
}

} // namespace
} // namespace ks::test
