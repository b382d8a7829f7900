#include "models/catalog/ranking.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace ks::test {
namespace {

using testing::ElementsAre;

Json interval(int low, int high, bool sourceNative = false) {
    Json spec{{"timing", {{"latencyNs", {{"confidence95", {low, high}}}}}}};
    if (!sourceNative) {
        spec["sourceNative"] = nullptr;
    }
    return spec;
}

std::vector<int> ranksOf(const std::vector<Entry>& entries) {
    const Shelf shelf(entries);
    std::vector<int> ranks;
    std::ranges::transform(entries, std::back_inserter(ranks),
                           [&](const Entry& entry) { return shelf[entry].rank.value_or(0); });
    return ranks;
}

TEST(Ranking, IsDenseAndStaysWithinAGroup) {
    EXPECT_THAT(ranksOf({{"A", 20}, {"B", 10}, {"C", 10}}), ElementsAre(2, 1, 1));
    EXPECT_THAT(ranksOf({{"A", 10},
                         {.latencyNs = 20, .rows = 1},
                         {.latencyNs = 30, .stack = "v1"},
                         {.latencyNs = 40, .gpu = "Other"}}),
                ElementsAre(1, 1, 1, 1));
}

TEST(Ranking, IntervalsTieOnlyWithEveryMemberAndNotWhenSourceNative) {
    const auto ranks = [](bool native) {
        return ranksOf({{.latencyNs = 100, .spec = interval(95, 105)},
                        {.latencyNs = 108, .spec = interval(104, 112)},
                        {.latencyNs = 114, .spec = interval(110, 118, native)}});
    };
    EXPECT_THAT(ranks(false), ElementsAre(1, 1, 2));
    EXPECT_THAT(ranks(true), ElementsAre(1, 2, 3));
}

TEST(Ranking, InsideATieEvidenceThenTheNewerComesFirst) {
    const Entry older{.author = "A", .date = "2026-01-01"};
    const Entry newer{.author = "B", .date = "2026-02-01"};
    const Entry rerun{.author = "C", .date = "2025-01-01", .columns = {{"reproducedByKernelindex", true}}};
    const Shelf shelf({older, newer, rerun});
    EXPECT_THAT(shelf[older].group->runs, ElementsAre(&shelf[rerun], &shelf[newer], &shelf[older]));
}

TEST(Ranking, IneligibleRunsGiveTheirReasons) {
    const Entry failed{.spec = {{"status", "compile_error"}, {"timing", nullptr}}};
    const Entry retracted{.latencyNs = 1, .columns = {{"retractedAt", "2026-04-01T00:00:00Z"}}};
    const Entry superseded{.latencyNs = 2};
    const Entry successor{.latencyNs = 3, .columns = {{"supersedesId", superseded.id()}}};
    const Entry zero{.latencyNs = 0};
    const Shelf shelf({failed, retracted, superseded, successor, zero});
    EXPECT_THAT(ineligibilityCodes(shelf[failed]),
                ElementsAre("STATUS_COMPILE_ERROR", "MISSING_PRIMARY_METRIC"));
    EXPECT_THAT(ineligibilityCodes(shelf[retracted]), ElementsAre("RETRACTED"));
    EXPECT_THAT(ineligibilityCodes(shelf[superseded]), ElementsAre("SUPERSEDED"));
    EXPECT_THAT(ineligibilityCodes(shelf[zero]), ElementsAre("NON_POSITIVE_TIME"));
    EXPECT_EQ(shelf[zero].group->leader, &shelf[successor]);
    EXPECT_EQ(shelf[zero].group->ranked, 1);
}

TEST(Ranking, EvidenceLevels) {
    const Json logs{{"evidence", {{"logs", {{"uri", "x"}, {"digest", Digest::of("log").text()}}}}}};
    const Entry reported{.latencyNs = 1, .columns = {{"independentReplicationCount", 1}}};
    const Entry reproducible{.latencyNs = 2, .spec = logs};
    const Entry verified{.latencyNs = 3, .columns = {{"reproducedByKernelindex", true}}};
    const Entry replicated{.latencyNs = 4, .columns = {{"independentReplicationCount", 2}}};
    const Entry withoutSource{.author = "Unlisted", .spec = logs};
    Shelf shelf({reported, reproducible, verified, replicated});
    shelf.add(withoutSource.bundle().dump());
    EXPECT_EQ(shelf[reported].evidence, Evidence::Reported);
    EXPECT_EQ(shelf[reproducible].evidence, Evidence::Reproducible);
    EXPECT_EQ(shelf[verified].evidence, Evidence::Verified);
    EXPECT_EQ(shelf[replicated].evidence, Evidence::Replicated);
    EXPECT_EQ(shelf[withoutSource].evidence, Evidence::Reported);
}

TEST(Ranking, NobodyIsCrownedWhileTheLeaderIsMissing) {
    const Entry sixth{"A", 600, 0.6};
    const Entry first{"B", 100, 0.9};
    Shelf shelf;
    shelf.add(sixth.page(6));
    const Group& group = *shelf[sixth].group;
    EXPECT_TRUE(group.leaderMissing && group.partial);
    EXPECT_FALSE(group.leader != nullptr || group.scoreLeader != nullptr || shelf[sixth].rank ||
                 shelf[sixth].scoreRank);
    EXPECT_THAT(recordHistory(group), testing::IsEmpty());

    shelf.add(first.page(1));
    EXPECT_EQ(shelf[sixth].group->leader, &shelf[first]);
    EXPECT_EQ(shelf[sixth].rank, 2);
    EXPECT_TRUE(shelf[sixth].group->partial) << "ranks 2 to 5 are not here";
}

TEST(Ranking, ContestedNeedsTwoProjects) {
    const Entry ant;
    EXPECT_FALSE(Shelf({ant, {.latencyNs = 5}})[ant].group->contested);
    EXPECT_TRUE(Shelf({ant, {"Team Bee"}})[ant].group->contested);

    Shelf withPage({ant});
    withPage.add(
        Entry{.latencyNs = 2000, .spec = {{"implementationDigest", Digest::of("unlisted").text()}}}.page(2));
    ASSERT_EQ(withPage.runCount(), 2U);
    EXPECT_FALSE(withPage[ant].group->contested) << "the page's author is the catalog's";

    auto rows = exportRows({ant, {"Team Bee"}});
    for (auto& row : rows) {
        if (row["table"] == "projects") {
            row["row"]["name"] = "Namesake";
        }
    }
    Shelf namesakes;
    namesakes.add(jsonLines(rows));
    EXPECT_TRUE(namesakes[ant].group->contested);
}

/// A few groups with many ties, failures and, for odd seeds, intervals.
Records randomRecords(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<double>(random() % limit); };
    Records records;
    for (unsigned i = 0; i < 40; ++i) {
        const double value = below(25);
        RunRecord& run = records.runs.emplace_back(
            RunRecord{.digest = Digest::of(std::to_string(i)),
                      .workload = Digest::of(std::to_string(below(3))),
                      .status = below(8) == 0 ? Status::Timeout : Status::Passed,
                      .observedAt = Instant::at(Time(std::chrono::days(random() % 10))),
                      .primary = Measurement{"latency", "mean", "ns", value}});
        if (below(4) > 0) {
            run.solScore = below(10) / 10;
        }
        if (seed % 2 == 1 && below(4) > 0) {
            run.confidence95Ns = Interval{value - below(3), value + below(3)};
        }
    }
    return records;
}

TEST(RankingProperty, ARankCountsTheDistinctBetterValues) {
    for (unsigned seed = 0; seed < 400; seed += 2) {
        const Snapshot snapshot(randomRecords(seed));
        const auto counts = [](const RunRecord& run) {
            return run.status == Status::Passed && run.primary->value > 0;
        };
        for (const auto& run : snapshot.runs()) {
            const RunRecord& mine = *run.record;
            std::set<double> faster;
            std::set<double> higher;
            for (const auto& other : snapshot.runs()) {
                const RunRecord& theirs = *other.record;
                if (!counts(theirs) || theirs.workload != mine.workload) {
                    continue;
                }
                if (theirs.primary->value < mine.primary->value) {
                    faster.insert(theirs.primary->value);
                }
                if (theirs.solScore > mine.solScore) {
                    higher.insert(*theirs.solScore);
                }
            }
            ASSERT_EQ(run.rank.value_or(0), counts(mine) ? std::ssize(faster) + 1 : 0) << seed;
            ASSERT_EQ(run.scoreRank.value_or(0), counts(mine) && mine.solScore ? std::ssize(higher) + 1 : 0)
                << seed;
        }
    }
}

TEST(RankingProperty, WithIntervalsRanksStayDenseOrderedAndBlindToInputOrder) {
    int tiesByInterval = 0;
    for (unsigned seed = 1; seed < 400; seed += 2) {
        auto records = randomRecords(seed);
        const Snapshot snapshot(records);
        std::ranges::shuffle(records.runs, std::mt19937(seed));
        const Snapshot shuffled(records);
        for (const auto& group : snapshot.groups()) {
            const auto ranked = std::span(group.runs).first(static_cast<std::size_t>(group.ranked));
            int previous = 0;
            for (const auto* run : ranked) {
                ASSERT_THAT(*run->rank - std::exchange(previous, *run->rank), testing::AnyOf(0, 1)) << seed;
                ASSERT_EQ(shuffled.find(run->digest())->rank, run->rank) << seed;
                for (const auto* other : ranked) {
                    ASSERT_TRUE(run->latencyNs() > other->latencyNs() || run->rank <= other->rank) << seed;
                    tiesByInterval +=
                        run->rank == other->rank && run->latencyNs() != other->latencyNs() ? 1 : 0;
                }
            }
            ASSERT_EQ(shuffled.find(group.leader->digest())->group->leader->digest(), group.leader->digest())
                << seed;
        }
    }
    EXPECT_GT(tiesByInterval, 0);
}

TEST(RankingProperty, TheParetoFrontCoversEveryScoredRunAndNothingBeatsIt) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        const Snapshot snapshot(randomRecords(seed));
        const auto covers = [](const auto* a, const auto* b) {
            return a->latencyNs() <= b->latencyNs() && a->record->solScore >= b->record->solScore;
        };
        for (const auto& run : snapshot.runs()) {
            if (!run.scoreRank) {
                continue;
            }
            const auto front = paretoFront(*run.group);
            ASSERT_TRUE(std::ranges::any_of(front, [&](const auto* best) { return covers(best, &run); }))
                << seed;
            ASSERT_TRUE(std::ranges::none_of(front, [&](const auto* best) {
                return covers(&run, best) && !covers(best, &run);
            })) << seed;
        }
    }
}

} // namespace
} // namespace ks::test
