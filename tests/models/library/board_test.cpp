#include "models/catalog/placing.h"
#include "models/catalog/ranking.h"
#include "models/library/bundle_export.h"
#include "models/library/catalog_store.h"
#include "models/reports/display.h"
#include "models/reports/placing_text.h"
#include "tests/support/board_fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Submission ant{1, "Team Ant", 0.02, 0.8};
const Submission bee{2, "Team Bee", 0.025, 0.85};
const Submission banned{1, "Team Ant", 0.02, 0.8, {{"is_disqualified", true}}};

class Leaderboards : public testing::Test {
protected:
    const Group& group() const { return shelf.snapshot()->groups().front(); }
    const ks::Run& entry(const char* id) const {
        return **std::ranges::find_if(group().runs,
                                      [&](const ks::Run* run) { return run->record->externalId == id; });
    }
    SnapshotPtr without(std::int64_t import) {
        EXPECT_TRUE(shelf.library().catalog().removeImport(import));
        return *shelf.library().catalog().snapshot();
    }

    Shelf shelf;
    const std::string problem = problemReply().dump();
};

TEST_F(Leaderboards, AWholeBoardRanksWithItsBounds) {
    EXPECT_EQ(shelf.add(wholeBoard()).runsAdded, 3);
    EXPECT_EQ(shelf.problems(), "");
    EXPECT_FALSE(group().partial);
    EXPECT_EQ(group().leader->author->name, "Team Ant");
    EXPECT_EQ(group().scoreLeader->author->project, "sol-user-team-bee");
    EXPECT_EQ(group().leader->record->observedAt.text(), "2026-03-01T10:00:00.123Z");
    EXPECT_EQ(group().definition->family, "toy-norms");
    EXPECT_THAT(group().operationListing->tags, ElementsAre("model:toy-1b", "toy-norms"));
    EXPECT_THAT(group().problem->baselinesNs, ElementsAre(30'000, 90'000));

    const auto again = shelf.add(wholeBoard());
    EXPECT_EQ(again.runsKnown, 3);
    EXPECT_FALSE(again.batch);
    EXPECT_EQ(shelf.library().catalog().imports()->size(), 1);
}

TEST_F(Leaderboards, TheFeedsOwnTotalIsNoEvidence) {
    shelf.add(problem + entriesReply({ant, bee}));
    EXPECT_TRUE(group().partial);
    shelf.add(countReply(251));
    EXPECT_TRUE(group().partial);
    EXPECT_EQ(boardLine(group()), "2 of the problem's 251 submissions obtained");
    EXPECT_EQ(placeText(placeIn(group(), 1'000, {}), 1), "1st of those known");
}

TEST_F(Leaderboards, AGroupIsPartialUntilEveryCountedSubmissionHasCome) {
    shelf.add(problem + countReply(2) + entriesReply({ant}, 2));
    EXPECT_THAT(shelf.problems(), HasSubstr("only 1 of at least 2 entries"));
    EXPECT_TRUE(group().partial);
    shelf.add(entriesReply({bee}, 2));
    EXPECT_EQ(shelf.problems(), "");
    EXPECT_FALSE(group().partial);
    EXPECT_TRUE((*shelf.library().catalog().snapshotBefore(2))->groups().front().partial);
    EXPECT_TRUE(without(2)->groups().front().partial);
}

TEST_F(Leaderboards, EntriesWaitForTheirProblemAndStayWithTheirImport) {
    EXPECT_EQ(shelf.add(entriesReply({ant, bee})).entriesWaiting, 2);
    EXPECT_THAT(shelf.problems(), HasSubstr("2 of its entries wait"));
    EXPECT_EQ(shelf.runCount(), 0);
    EXPECT_EQ(shelf.add(problem).runsAdded, 2);

    Shelf inOrder;
    inOrder.add(problem + entriesReply({ant, bee}));
    EXPECT_EQ(group().key(), inOrder.snapshot()->groups().front().key());
    EXPECT_EQ(group().leader->digest(), inOrder.snapshot()->groups().front().leader->digest());

    const auto unbounded = without(2);
    EXPECT_EQ(unbounded->groups().front().key(), group().key());
    EXPECT_EQ(unbounded->groups().front().problem, nullptr);
    EXPECT_TRUE(without(1)->records().workloads.empty());
}

TEST_F(Leaderboards, EntriesThatDoNotRankAreCountedByReason) {
    const auto report =
        shelf.add(problem + entriesReply({bee,
                                          banned,
                                          {3, "C", 0.02, 0, {{"is_correct", false}}},
                                          {4, "D", 0, 0, {{"status", "FAILED"}, {"latency_ms", nullptr}}},
                                          {5, "E", 0, 0, {{"latency_ms", "fast"}}}}));
    EXPECT_EQ(report.runsAdded, 1);
    EXPECT_EQ(report.rejected, 1);
    EXPECT_THAT(shelf.problems(), HasSubstr("/data/submissions/4/latency_ms: must be a number"));
    EXPECT_THAT(report.summary(), HasSubstr("not ranked: 1 disqualified, 1 failed, 1 incorrect"));
    EXPECT_EQ(boardLine(group()), "4 of at least 5 submissions obtained · not ranked: 1 disqualified, "
                                  "1 failed, 1 incorrect");
}

TEST_F(Leaderboards, ADisqualificationHoldsInEitherOrderUntilItsImportIsRemoved) {
    shelf.add(problem + entriesReply({ant, bee}));
    shelf.add(entriesReply({banned, bee}));
    EXPECT_THAT(ineligibilityCodes(entry("1")), ElementsAre("DISQUALIFIED"));
    EXPECT_EQ(group().leader, &entry("2"));
    EXPECT_EQ(without(2)->groups().front().leader->author->name, "Team Ant");

    shelf = Shelf();
    shelf.add(problem + entriesReply({banned, bee}));
    shelf.add(entriesReply({ant, bee}));
    EXPECT_THAT(ineligibilityCodes(entry("1")), ElementsAre("DISQUALIFIED"));
}

TEST_F(Leaderboards, AnEntryMeasuredAgainCountsOnce) {
    shelf.add(problem +
              entriesReply({{1, "Team Ant", 0.03, 0.7, {{"finished_at", "2026-03-02 00:00:00+02:00"}}}}));
    shelf.add(entriesReply({ant}));
    EXPECT_EQ(group().ranked, 1);
    EXPECT_EQ(group().leader->latencyNs(), 30'000);
    EXPECT_EQ(group().leader->record->observedAt.text(), "2026-03-01T22:00:00.000Z");
}

TEST_F(Leaderboards, ALaterReplyCanMarkAnEntryIncorrectOrFailed) {
    for (const auto& [mark, code] : {std::pair{Json{{"is_correct", false}}, "MARKED_INCORRECT"},
                                     {Json{{"status", "FAILED"}}, "MARKED_FAILED"}}) {
        shelf = Shelf();
        shelf.add(problem + entriesReply({ant, bee}));
        shelf.add(entriesReply({{1, "Team Ant", 0.02, 0.8, mark}}));
        EXPECT_THAT(ineligibilityCodes(entry("1")), ElementsAre(code));
        EXPECT_EQ(group().leader, &entry("2"));
    }
}

TEST_F(Leaderboards, AnEntryThatBeatsTheEstimatedBoundKeepsItsRank) {
    shelf.add(problem + entriesReply({ant, {3, "Team Cat", 0.001, 1}}));
    EXPECT_EQ(group().leader, &entry("3"));
    EXPECT_THAT(standingLine(entry("3")), HasSubstr("below the estimated bound"));
}

TEST_F(Leaderboards, AnEntryUnderATenthOfTheBoundIsUnrankedUnlessTheBoundsDoNotHold) {
    const Submission tooFast{3, "Team Cat", 0.0009, 1};
    shelf.add(problem + entriesReply({ant, tooFast}));
    EXPECT_THAT(ineligibilityCodes(entry("3")), ElementsAre("BELOW_BOUND"));
    for (const Json& change : {Json{{"sol_is_dummy", true}}, Json{{"gpu_types", {"GB200"}}}}) {
        auto changed = problemReply();
        changed["data"].merge_patch(change);
        shelf.add(changed.dump());
        EXPECT_EQ(group().leader, &entry("3")) << change;
    }
}

TEST_F(Leaderboards, ABundleCarriesWhatKeepsItsRunsFromRanking) {
    shelf.add(problem + entriesReply({ant, bee, {3, "Team Cat", 0.0009, 1}}));
    shelf.add(entriesReply({banned}, 3));
    const auto bundle = bundleOf(shelf.library(), *shelf.snapshot(), group().runs);
    shelf = Shelf();
    const auto report = shelf.add(*bundle);
    EXPECT_EQ(shelf.problems(), "");
    EXPECT_EQ(std::pair(report.runsAdded, report.runsKnown), std::pair(3L, 0L));
    EXPECT_THAT(ineligibilityCodes(entry("1")), ElementsAre("DISQUALIFIED"));
    EXPECT_THAT(ineligibilityCodes(entry("3")), ElementsAre("BELOW_BOUND"));
    EXPECT_EQ(group().leader->author->name, "Team Bee");
}

TEST_F(Leaderboards, ABadProblemIsRefusedWithItsPlace) {
    auto bad = problemReply();
    bad["data"]["axes"]["width"].erase("value");
    shelf.add(bad.dump());
    EXPECT_THAT(shelf.problems(), HasSubstr("/data/axes/width: the field \"value\" is missing"));
    bad = problemReply();
    bad["data"]["axes"]["rows"] = {{"type", "var"}};
    shelf.add(bad.dump());
    EXPECT_THAT(shelf.problems(), HasSubstr("given twice"));
    EXPECT_TRUE(shelf.snapshot()->records().operations.empty());
}

TEST_F(Leaderboards, AWhatIfTakesADenseRankAndMovesNone) {
    shelf.add(wholeBoard());
    EXPECT_EQ(placeIn(group(), 19'999, 0.9).rank, 1);
    EXPECT_EQ(placeIn(group(), 25'000, 0.8).rank, 2);
    EXPECT_EQ(placeIn(group(), 25'000, 0.8).scoreRank, 2);
    EXPECT_EQ(rankLine(placeIn(group(), 60'000, 0.6)),
              "4th by latency and 3rd by SOL score, against 3 entries");
    EXPECT_EQ(gapLine(placeIn(group(), 10'000, {}), RankBy::Latency),
              "2.00× faster than #1 by latency (Team Ant, 20.0 µs): 10.0 µs ahead");

    const auto typed = WhatIf::parse("0.61, 24.1 µs");
    EXPECT_EQ(typed->latencyNs, 24'100);
    EXPECT_EQ(typed->solScore, 0.61);
    for (const char* text : {"", "24", "0.5 0.6", "-1us", "nan", "0,5"}) {
        EXPECT_FALSE(WhatIf::parse(text)) << text;
    }
}

} // namespace
} // namespace ks::test
