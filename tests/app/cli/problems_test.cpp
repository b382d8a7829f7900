#include "models/base/text.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/gemm_fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Problems : public testing::Test, protected CliDriver {
protected:
    std::string writeFolder(const std::string& name = "set/L2/toy") {
        folder.write(name + "/definition.json", toyDefinition().dump(4));
        folder.write(name + "/workload.jsonl", toyWorkloads());
        folder.write(name + "/reference.py", toyDefinition()["reference"]);
        return folder.path(name);
    }
    static std::string board(double largeBoundMs = 0.004) {
        return wideReply(0.001, largeBoundMs).dump() + '\n' + entriesReply({{1, "Team Ant", 0.008}});
    }
};

TEST_F(Problems, APageHasItsCasesGroupsTrialsAndReference) {
    import(board() + tracesOf());
    const auto page = json({"problem", "toy_norm"});
    expectFields(page, {{"operation", toyProblem},
                        {"description", "Scales each row of a toy."},
                        {"level", "L1"},
                        {"models", {"toy-1b"}}});
    EXPECT_THAT(page["reference"].get<std::string>(), HasSubstr("return x * eps"));
    expectFields(page["cases"][1], {{"case", "rows=64"},
                                    {"bytes", 64e6},
                                    {"flops", nullptr},
                                    {"boundNs", 4000},
                                    {"baselineNs", 90'000}});
    EXPECT_NEAR(page["groups"][0]["overBound"], 4, 1e-9);
    EXPECT_NEAR(page["groups"][0]["overFloor"], std::sqrt(8), 1e-9);
    EXPECT_EQ(page["trials"].size(), 1);
    EXPECT_EQ(json({"problem", "9"})["operation"], toyProblem);
    EXPECT_EQ(run({"problem", "010_toy_norm"}), 1);
}

TEST_F(Problems, ContestsComeFirstAndTheSearchNarrowsThem) {
    import(board(0.025));
    import(gemmExport({{.latencyNs = 900'000}}));
    auto other = toyDefinition();
    other["name"] = "012_unentered";
    json({"import", folder.write("other.json", other.dump())});
    EXPECT_EQ(column({"problems"}, "operation"), Json({toyProblem, toyGemm, "012_unentered"}));
    expectFields(json({"problems"})[0], {{"level", "L1"}, {"entrants", 1}, {"limitedBy", "compute"}});
    EXPECT_NEAR(json({"problems"})[0]["room"], 1.6, 1e-9);
    EXPECT_EQ(column({"problems", "level:l1"}, "operation"), Json({toyProblem}));
    EXPECT_EQ(column({"problems", "unentered"}, "operation"), Json({"012_unentered"}));
    EXPECT_EQ(json({"problems", "gpu:b200"}).size(), 2);
    EXPECT_EQ(run({"problems", "level:3"}), 2);
    EXPECT_EQ(run({"problem", "toy"}), 1);
    EXPECT_THAT(err, HasSubstr("fits 2 problems"));
}

TEST_F(Problems, AFolderIsReadHoweverItIsNamedAndNeverRun) {
    const auto path = writeFolder();
    const std::vector<std::vector<std::string>> ways{
        {folder.path("set")},
        {path + "/definition.json"},
        {path + "/workload.jsonl"},
        {path + "/definition.json", path + "/reference.py", path + "/workload.jsonl"}};
    for (auto arguments : ways) {
        CliDriver fresh;
        arguments.insert(arguments.begin(), "import");
        expectFields(fresh.json(arguments), {{"definitionsAdded", 1}, {"problems", Json::array()}});
        EXPECT_EQ(fresh.json(arguments)["definitionsAdded"], 0);
        const auto page = fresh.json({"problem", toyProblem});
        expectFields(
            page,
            {{"level", "L2"}, {"models", {"toy-town/Toy-1B"}}, {"reference", toyDefinition()["reference"]}});
        expectFields(page["cases"][1], {{"bytes", 64e6}, {"floorNs", 8000}, {"boundNs", nullptr}});
    }
    EXPECT_FALSE(std::filesystem::exists("ran"));
}

TEST_F(Problems, AnArchiveMayHoldTheTwoFilesInEitherOrder) {
    writeFolder();
    for (const char* order :
         {"L2/toy/definition.json L2/toy/workload.jsonl", "L2/toy/workload.jsonl L2/toy/definition.json"}) {
        const auto archive = folder.path("set.tar");
        // NOLINTNEXTLINE(bugprone-command-processor)
        ASSERT_EQ(
            std::system(fmt::format("tar -C '{}' -cf '{}' {}", folder.path("set"), archive, order).c_str()),
            0);
        CliDriver fresh;
        EXPECT_EQ(fresh.json({"import", archive})["definitionsAdded"], 1);
        EXPECT_EQ(fresh.json({"problem", toyProblem})["cases"].size(), 2) << order;
    }
}

TEST_F(Problems, HalfAFolderOrABadLineSaysWhatIsWrong) {
    EXPECT_EQ(run({"import", folder.write("a/workload.jsonl", toyWorkloads())}), 1);
    EXPECT_THAT(err, HasSubstr("no definition.json beside it"));
    EXPECT_EQ(run({"import", folder.write("b/definition.json", toyDefinition().dump())}), 0);
    EXPECT_THAT(err, HasSubstr("kept without its cases"));
    folder.write("b/workload.jsonl", toyWorkloads() + R"({"uuid": "c", "axes": {"Rows": "many"}})");
    EXPECT_EQ(run({"import", folder.path("b")}), 1);
    EXPECT_THAT(err, HasSubstr("workload.jsonl:3"));
    EXPECT_EQ(json({"problem", toyProblem})["cases"].size(), 2);
}

TEST_F(Problems, AFolderChangesNoProjectionAndGoesWithItsImport) {
    import(board() + tracesOf());
    const auto trials = json({"trials"});
    json({"import", writeFolder()});
    EXPECT_EQ(json({"trials"}), trials);
    EXPECT_THAT(json({"problem", toyProblem})["reference"].get<std::string>(), HasSubstr("folder's secret"));
    json({"remove", "2"});
    EXPECT_THAT(json({"problem", toyProblem})["reference"].get<std::string>(), HasSubstr("toy's secret"));
}

TEST_F(Problems, AFolderAloneGivesATrialItsFloors) {
    json({"import", writeFolder(), folder.write("traces", tracesOf())});
    EXPECT_EQ(json({"trial", "1"})[1]["limit"]["floorNs"], 8000);
}

TEST_F(Problems, NoExportHasTheReference) {
    import(board() + tracesOf());
    json({"import", writeFolder()});
    const auto file = folder.path("exported");
    const std::vector<std::vector<std::string>> exports{{"export"},
                                                        {"trial-export", "1"},
                                                        {"problem", toyProblem},
                                                        {"problem", toyProblem, "--json"},
                                                        {"problems", "--csv"}};
    for (auto arguments : exports) {
        arguments.insert(arguments.end(), {"--output", file});
        ASSERT_EQ(run(arguments), 0) << err;
        EXPECT_THAT(readFile(file), testing::AllOf(HasSubstr(toyProblem), Not(HasSubstr("secret")),
                                                   Not(HasSubstr("0.123456"))))
            << arguments[0];
    }
}

TEST_F(Problems, ALevelFollowsFromTheLeaderboardsIdOnlyWhereTheNameAgrees) {
    EXPECT_EQ(levelOfProblem(204, "028_toy"), "Quant");
    EXPECT_EQ(levelOfProblem(94, "094_toy"), "L1");
    EXPECT_EQ(levelOfProblem(95, "001_toy"), "L2");
    EXPECT_EQ(levelOfProblem(77, "009_toy"), std::nullopt);
}

} // namespace
} // namespace ks::test
