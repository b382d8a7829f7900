#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class TrialCommands : public testing::Test, public CliDriver {};

TEST_F(TrialCommands, TrialsLinkToRecordsThatComeLater) {
    EXPECT_EQ(import(tracesOf())["trialsAdded"], 1);
    auto trial = json({"trials"})[0];
    EXPECT_EQ(trial["complete"], false);
    EXPECT_EQ(trial["solScore"], nullptr);
    EXPECT_EQ(trial["projection"], nullptr);

    import(wholeBoard());
    const auto runs = json({"runs"});
    trial = json({"trials"})[0];
    for (const auto& [name, value] : std::map<std::string, Json>{{"id", 1},
                                                                 {"operation", toyProblem},
                                                                 {"solution", "mine"},
                                                                 {"gpu", "NVIDIA B200"},
                                                                 {"cases", 2},
                                                                 {"passed", 2},
                                                                 {"complete", true},
                                                                 {"fasterCases", 2}}) {
        EXPECT_EQ(trial.at(name), value) << name;
    }
    EXPECT_NEAR(trial["geomeanNs"], 30'000, 1e-6);
    EXPECT_EQ(trial["projection"]["group"], runs[0]["group"]);
    EXPECT_EQ(trial["projection"]["rank"], 3);
    EXPECT_EQ(trial["projection"]["scoreRank"], 3);
    EXPECT_EQ(trial["projection"]["atLeast"], false);

    EXPECT_EQ(json({"trials", "--calibration", "0.6"})[0]["projection"]["rank"], 1);
    EXPECT_EQ(json({"runs"}), runs);
    EXPECT_EQ(json({"calibration", "nvidia b200", "2"})[0]["factor"], 2);
    EXPECT_EQ(json({"trials"})[0]["projection"]["rank"], 4);
    for (const char* factor : {"0", "nan", "1,2", "-1"}) {
        EXPECT_EQ(run({"trials", "--calibration", factor}), 2) << factor;
    }
}

TEST_F(TrialCommands, ATrialShowsItsCasesAndFailuresAsText) {
    import(wholeBoard() + tracesOf("=good") +
           trace(8, 0, {{"status", "COMPILE_ERROR"}, {"log", "k.cu(2): error\n\x1b[31mred"}}).dump());
    ASSERT_EQ(run({"trial", "1"}), 0);
    EXPECT_THAT(out, HasSubstr("1.50× slower than #1 by latency (Team Ant, 20.0 µs)"));
    EXPECT_EQ(json({"trial", "1"})[0]["case"], "Rows=8");
    ASSERT_EQ(run({"trial", "2"}), 0);
    EXPECT_THAT(out, HasSubstr("    k.cu(2): error\n"));
    EXPECT_THAT(out, Not(HasSubstr("\x1b")));
    EXPECT_EQ(json({"trial", "1", "2"})[1]["verdict"], "only_first");
    ASSERT_EQ(run({"trials", "--csv", "good"}), 0);
    EXPECT_THAT(out, HasSubstr("'=good"));
    EXPECT_THAT(out, Not(HasSubstr("mine")));
    EXPECT_EQ(run({"trial", "9"}), 1);
}

TEST_F(TrialCommands, TrialsAreRenamedAnnotatedAndRemoved) {
    import(tracesOf("a") + tracesOf("b"));
    json({"trial-edit", "1", "--name", "tiled", "--note", "uses TMA"});
    json({"trial-remove", "2", "2"});
    const auto trials = json({"trials"});
    ASSERT_EQ(trials.size(), 1);
    EXPECT_EQ(trials[0]["name"], "tiled");
    EXPECT_EQ(trials[0]["solution"], "a");
    EXPECT_EQ(trials[0]["note"], "uses TMA");
}

TEST_F(TrialCommands, AnExportValidatesAndJoinsNoPublishedGroup) {
    import(tracesOf());
    const auto file = folder.path("submission.json");
    EXPECT_EQ(run({"trial-export", "1", "--output", file}), 1);
    EXPECT_THAT(err, HasSubstr("no operation called 009_toy_norm"));
    import(wholeBoard());
    EXPECT_EQ(run({"trial-export", "1", "--commit", "abc"}), 1);
    json({"calibration", "B200", "2"});
    ASSERT_EQ(run({"trial-export", "1", "--project", "Team Me", "--output", file}), 0) << err;
    EXPECT_EQ(json({"validate", file})["valid"], true);

    const auto published = json({"runs"});
    EXPECT_EQ(json({"import", file})["runsAdded"], 3);
    EXPECT_EQ(json({"runs", "from:sol-execbench"}), published);
    std::vector<double> times;
    for (const auto& own : json({"runs", "author:me", "-from:sol-execbench", "--sort", "latencyNs"})) {
        times.push_back(own["latencyNs"]);
    }
    EXPECT_THAT(times, ElementsAre(20'000, 30'000, 45'000));
}

TEST_F(TrialCommands, WhatIf) {
    import(wholeBoard());
    const auto placing = json({"what-if", "toy_norm", "--latency", "22 us", "--score", "0.9"});
    EXPECT_EQ(placing["rank"], 2);
    EXPECT_EQ(placing["scoreRank"], 1);
    EXPECT_EQ(run({"what-if", "toy_norm", "--latency", "0.5"}), 2);
}

TEST(FormatCommands, EachListedFormatCanBeNamed) {
    CliDriver cli;
    const auto file = cli.folder.write("input", tracesOf());
    for (const auto& name : cli.column({"formats"}, "name")) {
        EXPECT_EQ(cli.run({"import", file, "--format", name}), name == "traces" ? 0 : 1) << name;
    }
    EXPECT_EQ(cli.json({"trials"}).size(), 1);
    EXPECT_EQ(cli.run({"import", file, "--format", "csv"}), 2);
    EXPECT_THAT(cli.err, testing::HasSubstr("\"csv\" is no format"));
}

} // namespace
} // namespace ks::test
