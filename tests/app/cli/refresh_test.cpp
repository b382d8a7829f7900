#include "models/online/board_refresh.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/loopback_server.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Reply = LoopbackServer::Reply;

const Submission ant{1, "Team Ant", 0.02, 0.8};
const Submission bee{2, "Team Bee", 0.025, 0.7};
const Submission cat{3, "Team Cat", 0.05, 0.5};
const Submission veteran{0, "Team Owl", 0.015, 0.9};

std::string page(int offset, int problem = 77) {
    return fmt::format("/api/submissions?kernel_id={}&limit=50&offset={}", problem, offset);
}

std::string ranking(int problem = 77, const char* stack = "v1.1") {
    return fmt::format("/api/leaderboard/kernel/{}/B200?evaluation_stack_version={}", problem, stack);
}

/// A board of 251 submissions, of which the feed gives three.
class Refresh : public testing::Test, public CliDriver {
protected:
    void SetUp() override {
        ASSERT_EQ(run({"settings", "leaderboard-address", server.address("/api/")}), 0) << err;
        server.serve("/api/kernels", {countReply(251)});
        server.serve("/api/kernels/77", {problemReply().dump(2)});
        server.serve(page(0), {entriesReply({ant, bee}, 3)});
        server.serve(page(2), {entriesReply({cat}, 3)});
        server.serve(ranking(), {rankingReply({veteran, ant, bee, cat})});
    }

    LoopbackServer server;
};

TEST_F(Refresh, FetchesTheFeedAndTheRankingPolitelyAndImportsThemAsOne) {
    const auto start = std::chrono::steady_clock::now();
    EXPECT_EQ(json({"refresh", toyProblem})["runsAdded"], 3);
    EXPECT_GE(std::chrono::steady_clock::now() - start, 4 * BoardServer().spacing);
    EXPECT_THAT(server.requests(),
                ElementsAre("/api/kernels", "/api/kernels/77", page(0), page(2), ranking()));
    EXPECT_EQ(json({"groups"})[0]["partial"], false);
    EXPECT_EQ(column({"runs", "rank=1"}, "author"), Json({"Team Owl"}));
    EXPECT_EQ(json({"imports"}).size(), 1);

    EXPECT_EQ(json({"refresh", "toy", "norm"})["runsKnown"], 3);
    EXPECT_EQ(server.requests().size(), 9);
    EXPECT_EQ(json({"runs"}).size(), 4);
}

TEST_F(Refresh, FetchesTheRankingOfEachStackThatTheLibraryHas) {
    import(problemReply().dump() +
           entriesReply({{9, "Team Elk", 0.03, 0.6, {{"evaluation_stack_version", "v1.0"}}}}));
    server.serve(ranking(77, "v1.0"), {rankingReply({})});
    json({"refresh", toyProblem});
    EXPECT_THAT(err, HasSubstr("lists no entries of 009_toy_norm on stack v1.0"));
    EXPECT_EQ(column({"groups", "stack:v1.1"}, "partial"), Json::array({false}));
    EXPECT_EQ(column({"groups", "stack:v1.0"}, "partial"), Json::array({true}));
}

TEST_F(Refresh, WithoutTheRankingItKeepsTheEntriesAndSaysWhyTheGroupStaysPartial) {
    for (const auto& [reply, cause, exit] :
         {std::tuple{Reply{.status = 401}, "only to those who sign in (401)", 0},
          {Reply{.status = 403}, "only to those who sign in (403)", 0},
          {Reply{.status = 404}, "no such ranking (404)", 0},
          {Reply{.status = 429}, "answered 429", 1},
          {Reply{R"({"data": {"leaders": []}})"}, "no list of rankings", 0},
          {Reply{rankingReply({}, {{"rankings", {{{"rank", 1}, {"user", "Team Owl"}}}}})},
           "\"username\" is missing", 0},
          {Reply{rankingReply({veteran}, {{"kernel_name", "010_other"}})}, "the ranking of", 0}}) {
        server.serve(ranking(), reply);
        EXPECT_EQ(run({"refresh", toyProblem}), exit) << cause;
        EXPECT_THAT(err, HasSubstr(cause));
        expectFields(json({"groups"})[0], {{"partial", true}, {"runs", 3}});
    }
}

TEST_F(Refresh, AsManyEntriesAsSubmissionsAreEvidenceToo) {
    server.serve(ranking(), {.status = 404});
    server.serve("/api/kernels", {countReply(3)});
    json({"refresh", toyProblem});
    EXPECT_EQ(json({"groups"})[0]["partial"], false);
}

TEST_F(Refresh, AServerThatIgnoresTheOffsetEndsTheWalk) {
    server.serve(page(2), {entriesReply({ant, bee}, 3)});
    server.serve(ranking(), {.status = 404});
    EXPECT_EQ(json({"refresh", toyProblem})["runsAdded"], 2);
    EXPECT_THAT(err, HasSubstr("only 2 of at least 3 entries"));
    EXPECT_EQ(json({"groups"})[0]["partial"], true);
}

TEST_F(Refresh, AFailedPageKeepsThoseBeforeItAndEndsTheAsking) {
    server.serve(page(2), {.status = 429});
    EXPECT_EQ(json({"refresh", toyProblem}, 1)["runsAdded"], 2);
    EXPECT_THAT(err, HasSubstr("offset=2: error: the server answered 429"));
    EXPECT_EQ(server.requests().back(), page(2));
}

TEST_F(Refresh, AFailureBeforeTheEntriesImportsNothing) {
    EXPECT_EQ(run({"refresh", "010_other"}), 1);
    EXPECT_THAT(err, HasSubstr("no problem called"));
    auto other = problemReply();
    other["data"]["name"] = "010_other";
    for (const auto& [reply, cause] :
         {std::pair{Reply{"<html>Sign in</html>"}, "not the leaderboard's reply"},
          {Reply{.status = 500}, "answered 500"},
          {Reply{other.dump()}, "not 009_toy_norm"},
          {Reply{.body = problemReply().dump(), .ending = LoopbackServer::Ending::Cut},
           "connection was cut"}}) {
        server.serve("/api/kernels/77", reply);
        EXPECT_EQ(run({"refresh", toyProblem}), 1);
        EXPECT_THAT(err, HasSubstr(cause));
    }
    EXPECT_EQ(json({"imports"}), Json::array());
}

TEST_F(Refresh, NeedsEitherAProblemOrAll) {
    EXPECT_EQ(run({"refresh"}), 2);
    EXPECT_EQ(run({"refresh", "--all", toyProblem}), 2);
    EXPECT_THAT(server.requests(), ElementsAre());
}

/// Three problems: the toy, and two more that have a ranking and an empty feed.
class RefreshAll : public Refresh {
protected:
    void SetUp() override {
        Refresh::SetUp();
        auto list = Json::parse(countReply(251));
        for (const int id : {78, 79}) {
            const Json names{{"id", id}, {"name", fmt::format("0{}_toy_sum", id)}};
            list["data"]["kernels"].push_back(names);
            auto problem = problemReply();
            problem["data"].merge_patch(names);
            problem["data"]["axes"]["width"]["value"] = id;
            server.serve(fmt::format("/api/kernels/{}", id), {problem.dump()});
            server.serve(page(0, id), {entriesReply({})});
            server.serve(ranking(id),
                         {rankingReply({veteran}, {{"kernel_id", id}, {"kernel_name", names["name"]}})});
        }
        server.serve("/api/kernels", {list.dump()});
    }

    FullRefresh refresh(const Monitor& monitor = {}, std::chrono::milliseconds spacing = {}) const {
        return refreshAll(library, {.address = server.address("/api"), .spacing = spacing}, refreshLasts,
                          monitor);
    }
    std::ptrdiff_t asked(const std::string& target) const {
        return std::ranges::count(server.requests(), target);
    }
};

TEST_F(RefreshAll, CompletesEveryBoardAsOneChangeAndRepeatsOnlyOnRequest) {
    expectFields(json({"refresh", "--all"}), {{"refreshed", 3}, {"left", 0}});
    EXPECT_EQ(column({"groups"}, "partial"), Json({false, false, false}));
    EXPECT_THAT(json({"changes"}).dump(), testing::AllOf(HasSubstr(toyProblem), HasSubstr("079_toy_sum")));
    expectFields(json({"refresh", "--all"}), {{"refreshed", 0}, {"recent", 3}});
    EXPECT_EQ(asked(ranking()), 1);
    expectFields(json({"refresh", "--all", "--again"}), {{"refreshed", 3}, {"recent", 0}});
}

TEST_F(RefreshAll, StopsWhenToldToSlowDownAndGoesOnFromThere) {
    server.serve(page(0, 78), {.status = 429});
    const auto first = refresh();
    EXPECT_EQ(std::pair(first.refreshed, first.left), std::pair(1L, 2L));
    EXPECT_EQ(server.requests().back(), page(0, 78));

    server.serve(page(0, 78), {entriesReply({})});
    const auto second = refresh();
    EXPECT_EQ(std::tuple(second.recent, second.refreshed, second.left), std::tuple(1L, 2L, 0L));
    EXPECT_EQ(asked("/api/kernels/77"), 1);
    EXPECT_EQ(json({"groups"}).size(), 3);
}

TEST_F(RefreshAll, PassesOverAProblemThatIsGoneAndAsksForASignInOnce) {
    server.serve(ranking(), {.status = 401});
    server.serve("/api/kernels/78", {.status = 404});
    const auto result = refresh();
    EXPECT_EQ(std::pair(result.refreshed, result.left), std::pair(2L, 0L));
    EXPECT_EQ(asked(ranking(79)), 0);
}

TEST_F(RefreshAll, CancellingKeepsWhatCame) {
    std::stop_source stop;
    const auto result = refresh({stop.get_token(), [&](double done) {
                                     if (done > 0) {
                                         stop.request_stop();
                                     }
                                 }});
    EXPECT_EQ(result.summary(), "Cancelled · Refreshed 1 problem · 2 left for the next refresh of all");
    EXPECT_EQ(json({"runs"}).size(), 4);
    EXPECT_EQ(refresh().refreshed, 2);
}

TEST_F(RefreshAll, CancellingEndsTheWaitBetweenRequests) {
    std::stop_source stop;
    const std::jthread user([&](const std::stop_token& ended) {
        while (server.requests().empty() && !ended.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        stop.request_stop();
    });
    EXPECT_TRUE(refresh({stop.get_token()}, std::chrono::hours(1)).report.cancelled);
    EXPECT_EQ(server.requests().size(), 1);
}

} // namespace
} // namespace ks::test
