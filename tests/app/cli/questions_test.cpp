#include "tests/app/cli/cli_driver.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

const Entry ant{.author = "Ant", .latencyNs = 2000, .score = 0.5, .date = "2026-01-01"};
const Entry bee{.author = "Bee", .latencyNs = 1005, .score = 0.9, .date = "2026-01-11"};
const Entry antAgain{.author = "Ant", .latencyNs = 1000, .score = 0.81, .date = "2026-02-01"};
const Entry late{.author = "Cat", .latencyNs = 1500, .score = 0.6, .date = "2026-03-01"};
const Entry antTied{.author = "Ant", .latencyNs = 4000, .rows = 128};
const Entry beeTied{.author = "Bee", .latencyNs = 4000, .rows = 128};
const Entry alone{.author = "Bee", .latencyNs = 9000, .rows = 256};
const Entry otherStack{.author = "Cat", .latencyNs = 10, .rows = 512, .stack = "v1"};
const Entry failed{.author = "Dog", .spec = {{"status", "timeout"}}};

class Questions : public testing::Test, public CliDriver {
protected:
    void SetUp() override {
        import(exportOf({ant, bee, antAgain, late, antTied, beeTied, alone, otherStack, failed}));
    }
};

TEST_F(Questions, HistoryListsEachStrictlyLowerRunOldestFirst) {
    const auto events = json({"history", ant.key()});
    ASSERT_EQ(events.size(), 3U);
    expectFields(events[0], {{"group", ant.key()},
                             {"run", ant.digest().text()},
                             {"previous", nullptr},
                             {"improvementPercent", nullptr},
                             {"observedAt", "2026-01-01T12:00:00Z"},
                             {"heldMinutes", 14'400}});
    expectFields(
        events[1],
        {{"run", bee.digest().text()}, {"previous", ant.digest().text()}, {"improvementPercent", 49.75}});
    EXPECT_EQ(json({"history"}).size(), 6U);
    EXPECT_EQ(column({"history", late.digest().brief()}, "run"),
              column({"history", ant.key().substr(7, 8)}, "run"));
    EXPECT_EQ(run({"history", "ffffffffffff"}), 1);
}

TEST_F(Questions, StandingsCountGroupsAndATieLeadsForBoth) {
    const auto rows = json({"standings"});
    ASSERT_EQ(rows.size(), 3U);
    expectFields(
        rows[0],
        {{"author", "Ant"}, {"entered", 2}, {"led", 2}, {"contestedEntered", 2}, {"contestedLed", 2}});
    expectFields(
        rows[1],
        {{"author", "Bee"}, {"entered", 3}, {"led", 2}, {"contestedEntered", 2}, {"contestedLed", 1}});
    expectFields(json({"standings", "--by", "score"})[0], {{"author", "Bee"}, {"entered", 1}, {"led", 1}});
    // A filter never changes a rank.
    expectFields(json({"standings", "author:cat", "stack:v2"})[0], {{"entered", 1}, {"led", 0}});
}

TEST_F(Questions, AnAuthorsOwnTable) {
    expectFields(
        json({"standings", "--author", "bee"})[0],
        {{"group", bee.key()}, {"run", bee.digest().text()}, {"rank", 2}, {"of", 4}, {"gapPercent", 0.5}});
    const auto byScore = json({"standings", "--author", "Ant", "--by", "score"})[0];
    EXPECT_EQ(byScore["run"], antAgain.digest().text());
    EXPECT_NEAR(byScore["gapPercent"], 10, 1e-9);
    EXPECT_EQ(run({"standings", "--author", "Nobody"}), 1);

    EXPECT_EQ(run({"standings", "--me"}), 1);
    EXPECT_THAT(err, HasSubstr("settings me"));
    ASSERT_EQ(run({"settings", "me", "ant"}), 0);
    EXPECT_EQ(column({"standings", "--me"}, "rank"), Json({1, 1}));
    EXPECT_EQ(column({"standings", "--missing", "stack:v2"}, "group"), Json({alone.key()}));
    EXPECT_EQ(column({"standings", "--versus", "Bee"}, "outcome"), Json({"ahead", "level"}));
    ASSERT_EQ(run({"settings", "me", "--reset"}), 0);
    EXPECT_EQ(run({"standings", "--me"}), 1);
}

TEST_F(Questions, NamesakesAreToldApartByProject) {
    auto rows = exportRows({{.author = "Eel", .rows = 7}});
    for (auto& line : rows) {
        if (line["table"] == "projects") {
            line["row"]["name"] = "Ant";
        }
    }
    import(jsonLines(rows));
    EXPECT_EQ(run({"standings", "--author", "Ant"}), 1);
    EXPECT_THAT(err, HasSubstr("2 authors are called"));
    EXPECT_EQ(json({"standings", "--author", "Ant", "rows=7"}).size(), 1U);
    EXPECT_EQ(json({"standings", "--author", "toy-" + Digest::of("Ant").brief()}).size(), 2U);
}

TEST_F(Questions, OpeningsMeasureTheMarginToTheNextOtherAuthor) {
    EXPECT_EQ(column({"openings"}, "marginPercent"), Json({0, 0.5, nullptr, nullptr}));
    expectFields(json({"openings", "margin>0"})[0], {{"run", antAgain.digest().text()},
                                                     {"challengerAuthor", "Bee"},
                                                     {"bestSolScore", 0.9},
                                                     {"entrants", 3}});
    EXPECT_EQ(column({"openings", "--sort", "-entrants"}, "entrants"), Json({3, 2, 1, 1}));
    EXPECT_EQ(run({"openings", "--sort", "colour"}), 2);
}

TEST_F(Questions, ScalingStaysWithinOneProtocolAndEnvironment) {
    EXPECT_EQ(column({"scaling", ant.key()}, "axisValue"), Json({64, 64, 64, 128, 128, 256}));
    EXPECT_EQ(column({"scaling", ant.key()}, "latencyNs"), Json({1000, 1005, 1500, 4000, 4000, 9000}));
    EXPECT_EQ(run({"scaling", ant.key(), "--axis", "columns"}), 1);
    EXPECT_EQ(run({"scaling", otherStack.key()}), 1);
    EXPECT_THAT(err, HasSubstr("No two timed cases"));
}

TEST_F(Questions, AGroupWhoseLeaderIsMissingCrownsNobody) {
    const Entry paged{.author = "Fox", .stack = "v0"};
    import(paged.page(6));
    expectFields(json({"standings", "author:fox"})[0], {{"entered", 1}, {"led", 0}});
    expectFields(json({"standings", "--author", "fox"})[0], {{"rank", nullptr}, {"gapPercent", nullptr}});
    EXPECT_EQ(json({"openings", "stack:v0"}), Json::array());
    EXPECT_EQ(json({"history", "stack:v0"}), Json::array());
}

TEST_F(Questions, SavedSearchesAddTheirTerms) {
    ASSERT_EQ(run({"search", "save", "not ant", "-author:ant", "rows=64"}), 0) << err;
    EXPECT_EQ(column({"runs", "--saved", "not ant", "rank<=2"}, "author"), Json({"Bee"}));
    EXPECT_EQ(run({"search", "save", "bad", "autor:ant"}), 2);
    EXPECT_THAT(err, HasSubstr("nearest is author"));
    EXPECT_EQ(column({"search", "list"}, "query"), Json({"-author:ant rows=64"}));
    EXPECT_EQ(run({"search", "delete", "not ant"}), 0);
    EXPECT_EQ(run({"runs", "--saved", "not ant"}), 1);
}

TEST_F(Questions, ChangesNameNewRunsNewLeadersLostRecordsAndRetractions) {
    ASSERT_EQ(run({"settings", "me", "Ant"}), 0);
    const Entry winner{.author = "Cat", .latencyNs = 900, .score = 0.7};
    Entry retracted = alone;
    retracted.columns = {{"retractedAt", "2026-05-01T00:00:00.000Z"}, {"retractionReason", "wrong shape"}};
    import(exportOf({winner, retracted, ant}, "2026-05-01"));

    const auto changes = json({"changes"});
    EXPECT_EQ(column({"changes"}, "change"), Json({"record_lost", "new_leader", "retracted", "new_run"}));
    expectFields(changes[0], {{"run", winner.digest().text()}, {"displaced", antAgain.digest().text()}});
    expectFields(changes[2], {{"run", alone.digest().text()}, {"detail", "wrong shape"}});
    EXPECT_EQ(column({"changes", "--by", "score"}, "change"), Json({"retracted", "new_run"}));
    EXPECT_EQ(json({"changes", "--since", "1"}).size(), 10U);

    EXPECT_EQ(column({"imports"}, "runsOnlyHere"), Json({7, 1}));
    EXPECT_EQ(json({"remove", "2"})["runsRemoved"], 1);
    EXPECT_EQ(json({"show", alone.digest().text()})["rank"], 1);
    EXPECT_EQ(json({"show", antAgain.digest().text()})["rank"], 1);
    EXPECT_EQ(run({"remove", "2"}), 1);
}

} // namespace
} // namespace ks::test
