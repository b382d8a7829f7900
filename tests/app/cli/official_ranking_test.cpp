#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

const Submission owl{0, "Team Owl", 0.015, 0.9};
const Submission ant{1, "Team Ant", 0.02, 0.8};
const Submission bee{2, "Team Bee", 0.025, 0.7};

class OfficialRankings : public testing::Test, public CliDriver {
protected:
    Json partial() { return json({"groups"}).at(0).at("partial"); }

    const std::string feed = problemReply().dump() + '\n' + entriesReply({ant, bee});
    const std::string ranking = rankingReply({owl, ant, bee});
};

TEST_F(OfficialRankings, RowsJoinKnownRunsAndTheRestAreListedInEitherOrder) {
    for (const auto& order : {std::pair{feed, ranking}, {ranking, feed}}) {
        library += "+";
        import(order.first);
        import(order.second);
        EXPECT_EQ(column({"runs"}, "author"), Json({"Team Owl", "Team Ant", "Team Bee"}));
        EXPECT_EQ(column({"runs"}, "officialRank"), Json({1, 2, 3}));
        EXPECT_EQ(column({"runs"}, "observedAt")[0], nullptr);
        expectFields(json({"what-if", "toy_norm", "--latency", "22us"}), {{"rank", 3}, {"atLeast", false}});
    }
}

TEST_F(OfficialRankings, ASavedReplyIsTakenForTheNewestStackAndSaysSo) {
    import(feed);
    import(ranking);
    EXPECT_THAT(err, HasSubstr("v1.1"));
    EXPECT_EQ(partial(), false);
    json({"remove", "2"});
    EXPECT_EQ(partial(), true);
    EXPECT_EQ(json({"runs"}).size(), 2);
}

TEST_F(OfficialRankings, ARowWithOtherFiguresIsAnotherRun) {
    import(feed + rankingReply({{0, "Team Ant", 0.018, 0.85}, bee}));
    EXPECT_EQ(column({"runs"}, "latencyNs"), Json({18'000, 20'000, 25'000}));
    EXPECT_EQ(column({"runs"}, "officialRank"), Json({1, nullptr, 2}));
}

TEST_F(OfficialRankings, ALaterRankingReplacesTheEarlier) {
    import(feed + ranking);
    import(rankingReply({ant, bee}));
    EXPECT_EQ(column({"runs"}, "author"), Json({"Team Ant", "Team Bee"}));
}

TEST_F(OfficialRankings, ARankingWithGapsOrOlderThanAnEntryIsNoEvidence) {
    auto cut = Json::parse(ranking);
    cut["data"]["rankings"].erase(0);
    import(feed + cut.dump());
    EXPECT_EQ(partial(), true);
    import(ranking);
    EXPECT_EQ(partial(), false);
    import(entriesReply({{7, "Team Elk", 0.03, 0.6, {{"finished_at", "2099-01-01T00:00:00"}}}}));
    EXPECT_EQ(partial(), true);
}

TEST_F(OfficialRankings, AListedRunCanBeShownComparedCitedAndSent) {
    import(feed + ranking);
    const auto runs = column({"runs"}, "digest").get<std::vector<std::string>>();
    for (const auto* command : {"show", "cite"}) {
        EXPECT_EQ(run({command, runs[0]}), 0) << err;
        EXPECT_THAT(out, HasSubstr("official ranking"));
    }
    EXPECT_EQ(run({"compare", runs[1], runs[0]}), 0) << err;
    EXPECT_THAT(out, HasSubstr("1.33×"));
    EXPECT_EQ(run({"verify"}), 0) << out;

    ASSERT_EQ(run({"export", "toy_norm", "--output", folder.path("bundle")}), 0) << err;
    CliDriver colleague;
    colleague.import(readFile(folder.path("bundle")));
    EXPECT_EQ(colleague.column({"runs"}, "digest"), Json(runs));
}

TEST_F(OfficialRankings, AReplyJoinsNoGroupsThatTheCatalogKeepsApart) {
    for (const auto& [tag, entry] : {std::pair{"Old Norms", ant}, {"New Norms", bee}}) {
        auto problem = problemReply();
        problem["data"]["tags"] = {tag};
        CliDriver upstream;
        upstream.import(problem.dump() + '\n' + entriesReply({entry}));
        ASSERT_EQ(upstream.run({"export", "toy_norm"}), 0);
        std::istringstream lines(upstream.out);
        std::vector<Json> catalog;
        for (std::string line; std::getline(lines, line);) {
            Json& row = catalog.emplace_back(Json::parse(line));
            if (row["table"] == "benchmark_runs") {
                row["row"]["id"] = fmt::format("01aa0000-0000-7000-8000-{:012}", entry.id);
            }
        }
        import(jsonLines(catalog));
    }
    import(feed);
    EXPECT_EQ(column({"runs"}, "rank"), Json({1, 1}));
}

TEST_F(OfficialRankings, ABadRowIsRefusedWithItsPlace) {
    import(feed);
    auto bad = Json::parse(ranking);
    bad["data"]["rankings"][1]["latency_ms"] = "fast";
    EXPECT_EQ(run({"import", folder.write("bad", bad.dump())}), 1);
    EXPECT_THAT(err, HasSubstr("/data/rankings/1/latency_ms"));
    EXPECT_EQ(partial(), true);
}

} // namespace
} // namespace ks::test
