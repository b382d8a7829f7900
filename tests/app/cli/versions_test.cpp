#include "models/base/text.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/versions.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class Versions : public testing::Test, protected CliDriver {
protected:
    void writeSolution(const std::string& source, const std::string& path = "kernel.cu") {
        folder.write("out/" + path, source);
        folder.write("out/solution.json", Json{{"name", "mine"}, {"sources", {{{"path", path}}}}}.dump());
    }

    std::string sourceOf(int trial) {
        const auto target = folder.path(fmt::format("restored{}", ++restored));
        return run({"trial-restore", std::to_string(trial), target}) == 0 ? readFile(target + "/kernel.cu")
                                                                          : "none";
    }

    int restored = 0;
};

TEST_F(Versions, TheDiffNamesTheChangedLineAndFlags) {
    json({"import", writeWeek(folder)});
    EXPECT_EQ(run({"trial", "12", "13", "--diff"}), 0);
    EXPECT_THAT(
        out,
        HasSubstr("=== src/kernel.cu\n // A toy.\n-constexpr int tile = 128;\n+constexpr int tile = 32;\n"));
    EXPECT_THAT(out, testing::EndsWith("1 file changed: 1 line removed, 1 added.\n"));
    run({"trial", "17", "18", "--diff"});
    EXPECT_THAT(out, HasSubstr("=== compiler flags\n--O2\n+-O3\n"));
    EXPECT_EQ(json({"trial", "1", "2", "--diff"}), Json::array());
    EXPECT_EQ(run({"trial", "1", "--diff"}), 2);
}

TEST_F(Versions, EachHasItsChangeFromThePreviousTheBestAndThePinned) {
    import(tracesOf("a", 0.04, 0.04) + tracesOf("b", 0.01, 0.01) + tracesOf("broken", 0.001, 0) +
           tracesOf("c", 0.02, 0.02) + replaced(tracesOf(), "B200", "H100"));
    json({"trial-pin", "1"});
    EXPECT_EQ(column({"versions", "2"}, "ratioToPrevious"), Json({nullptr, 0.25, nullptr, 2}));
    EXPECT_EQ(column({"versions", "2"}, "ratioToBest"), Json({4, nullptr, nullptr, 2}));
    EXPECT_EQ(column({"versions", "2"}, "ratioToPinned"), Json({nullptr, 0.25, nullptr, 0.5}));
    EXPECT_EQ(column({"versions", "2"}, "remark"), Json({"", "", "▲ 1 case failed", "▲ 2 cases slower"}));
    json({"trial-pin", "2", "--off"});
    EXPECT_THAT(column({"trials"}, "pinned"), testing::Each(false));
}

TEST_F(Versions, AnImpossibleTimeIsNobodysBaseline) {
    import(wholeBoard() + tracesOf("a") + tracesOf("hack", 0.00001, 0.00001) + tracesOf("b"));
    EXPECT_EQ(json({"check", "3", "--against", "best"})["against"], 1);
    EXPECT_EQ(json({"check", "3", "--against", "previous"})["against"], 1);
    EXPECT_THAT(json({"side-by-side", "1", "2"})["rows"],
                testing::Each(testing::Truly([](const Json& row) { return row["best"] == 1; })));
}

TEST_F(Versions, ASolutionGoesOnlyToTheRunThatItCanHaveMade) {
    const auto rerun = [](int day) {
        return trace(8, 0.02, {{"timestamp", fmt::format("2026-04-{:02}T08:00:00", day)}}).dump() + '\n';
    };
    writeSolution("two\r\n");
    const auto file = folder.write("out/traces.jsonl", rerun(1) + rerun(2) + tracesOf("another's"));
    json({"import", file, folder.path("out/solution.json")});
    writeSolution("three");
    json({"import", folder.write("out/traces.jsonl", readFile(file) + rerun(3))});
    EXPECT_EQ(sourceOf(1) + sourceOf(2) + sourceOf(3) + sourceOf(4), "nonetwo\r\nnonethree");

    folder.write("out/traces.jsonl", readFile(file) + rerun(4));
    std::filesystem::last_write_time(file,
                                     std::filesystem::file_time_type::clock::now() - std::chrono::minutes(5));
    json({"import", file});
    EXPECT_THAT(err, HasSubstr("edited after these traces"));
    EXPECT_EQ(sourceOf(5), "none");
}

TEST_F(Versions, OfAFoldersFilesOnlyTheLatestGetsItsSolution) {
    writeSolution("now");
    folder.write("out/a.jsonl", trace(8, 0.02, {{"timestamp", "2026-04-02T08:00"}}).dump());
    folder.write("out/b.jsonl", trace(8, 0.03).dump());
    json({"import", folder.path("out")});
    EXPECT_EQ(sourceOf(1) + sourceOf(2), "nownone");
}

TEST_F(Versions, CasesOfOneShapePairByTheirUuids) {
    std::vector lines{trace(8, 1), trace(8, 3), trace(64, 2)};
    for (int number = 0; auto& line : lines) {
        line["workload"]["uuid"] = std::to_string(++number);
    }
    import(jsonLines(lines));
    std::swap(lines[0], lines[1]);
    import(jsonLines(lines));
    EXPECT_EQ(column({"versions", "1"}, "regressed"), Json({false, false}));
    for (const auto& row : json({"side-by-side", "1", "2"}).at("rows").get<std::vector<Json>>()) {
        EXPECT_EQ(row["trial1Ns"], row["trial2Ns"]);
    }
}

TEST_F(Versions, ABadSolutionCostsOnlyItself) {
    const auto file = folder.write("out/traces.jsonl", tracesOf());
    folder.write("secret", "not for a trial");
    for (const char* text :
         {R"({"name": "mine", "sources": [{"path": "../secret"}]})",
          R"({"name": "mine", "sources": [{"path": "gone.cu"}]})",
          R"({"name": "mine", "sources": [{"content": "x"}, 7]})", R"({"name": "mine", "sour)", "[]"}) {
        folder.write("out/solution.json", text);
        json({"import", file});
        EXPECT_THAT(err, HasSubstr("was not kept")) << text;
    }
    EXPECT_EQ(json({"trials"}).size(), 1);
    EXPECT_EQ(sourceOf(1), "none");
}

TEST_F(Versions, AttachedFilesAreRestoredWithoutOverwriting) {
    import(tracesOf("a") + tracesOf("b"));
    EXPECT_EQ(json({"trial-attach", "1", folder.write("w/kernel.cu", "one\n"),
                    folder.write("w/inc/tile.h", "8\n")})["files"],
              Json({"kernel.cu", "inc/tile.h"}));
    EXPECT_EQ(run({"trial-attach", "1", folder.path("w/kernel.cu")}), 1);
    EXPECT_EQ(run({"trial-attach", "2", folder.write("binary", std::string("a\0b", 3))}), 1);

    folder.write("back/inc/tile.h", "mine");
    EXPECT_EQ(run({"trial-restore", "1", folder.path("back")}), 1);
    EXPECT_EQ(readFile(folder.path("back/inc/tile.h")), "mine");
    EXPECT_FALSE(std::filesystem::exists(folder.path("back/kernel.cu")));
    json({"trial-restore", "1", folder.path("fresh")});
    EXPECT_EQ(readFile(folder.path("fresh/inc/tile.h")), "8\n");

    json({"trial-attach", "1", folder.path("w/kernel.cu"), "--replace"});
    json({"trial-attach", "2", folder.write("kernel_v2.cu", "one\r\ntwo\r\n")});
    EXPECT_EQ(column({"trial", "1", "2", "--diff"}, "text"),
              Json({"kernel_v2.cu (was kernel.cu)", "one", "two"}));
}

TEST_F(Versions, ASubmissionHasTheSourceOnlyWhenAsked) {
    import(wholeBoard() + tracesOf());
    EXPECT_EQ(run({"trial-export", "1", "--with-source"}), 1);
    json({"trial-attach", "1", folder.write("kernel.cu", "my trick")});
    run({"trial-export", "1"});
    EXPECT_FALSE(contains(out, "my trick") || contains(out, "kernel.cu"));
    run({"trial-export", "1", "--with-source"});
    const auto entry = Json::parse(out)["implementations"][0];
    EXPECT_EQ(entry["artifacts"][0]["content"], "my trick");
    EXPECT_EQ(entry["manifest"]["spec"]["source"]["contentDigest"], Digest::of("my trick").text());
    EXPECT_EQ(json({"validate", folder.write("bundle", out)})["valid"], true);
}

TEST_F(Versions, TheBestOfEachCaseScoresAsATrialOfThoseTimes) {
    import(wholeBoard() + tracesOf("small", 0.02, 0.09) + tracesOf("large", 0.04, 0.045) + tracesOf("both") +
           replaced(tracesOf("elsewhere", 0.011, 0.011), "B200", "H100"));
    const auto lineup = json({"side-by-side", "4", "1", "2"});
    EXPECT_EQ(Json({lineup["rows"][0]["best"], lineup["rows"][1]["best"]}), Json({1, 2}));
    EXPECT_EQ(lineup["combined"]["solScore"], json({"trials"})[2]["solScore"]);
    EXPECT_EQ(lineup["combined"]["projectedRank"], 3);
    EXPECT_EQ(run({"side-by-side", "1", "2", "3", "4", "5", "6", "7", "8", "9"}), 2);
}

TEST_F(Versions, AlongAParameterOnlyTheSameCasesAreAveraged) {
    const auto of = [](const char* name, int rows, int columns, double time) {
        auto line = scanTrace(rows, time, "2026-04-01T08:00:00");
        line["solution"] = name;
        line["workload"]["axes"]["columns"] = columns;
        return line;
    };
    import(jsonLines({of("a", 100, 1, 1), of("a", 100, 2, 4), of("a", 20, 1, 3), of("b", 20, 1, 2),
                      of("b", 100, 1, 0.5)}));
    const auto rows = json({"side-by-side", "1", "2", "--along", "ROWS"})["rows"];
    expectFields(rows[0], {{"case", "rows=20"}, {"best", 2}});
    expectFields(rows[1], {{"trial2Ns", nullptr}, {"best", 1}});
    EXPECT_NEAR(rows[1]["trial1Ns"].get<double>(), 2e6, 1e-3);
    EXPECT_EQ(run({"side-by-side", "1", "2", "--along", "depth"}), 2);
}

} // namespace
} // namespace ks::test
