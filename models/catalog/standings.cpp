#include "models/catalog/standings.h"

#include "models/catalog/names.h"
#include "models/catalog/ranking.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace ks {
namespace {

bool competes(const Run& run, RankBy basis) {
    return run.eligible && run.author != nullptr && (basis == RankBy::Latency || run.record->solScore);
}

/// Lower is better. Where a group's #1 is missing its runs have no rank, and their values decide.
double placeOf(const Run& run, RankBy basis) {
    if (const auto rank = run.rankBy(basis)) {
        return *rank;
    }
    return basis == RankBy::Score ? -*run.record->solScore : run.record->primary->value;
}

} // namespace

std::vector<Standing> standingsOf(std::span<const Run* const> runs, RankBy basis) {
    struct Tally {
        Standing standing;
        const Group* lastEntered = nullptr;
        const Group* lastLed = nullptr;
    };
    std::unordered_map<const Author*, Tally> tallies;
    for (const Run* run : runs) {
        if (!competes(*run, basis)) {
            continue;
        }
        Tally& tally = tallies[run->author];
        Standing& standing = tally.standing;
        const int contested = run->group->contested ? 1 : 0;
        standing.author = run->author;
        if (std::exchange(tally.lastEntered, run->group) != run->group) {
            ++standing.entered;
            standing.contestedEntered += contested;
        }
        if (run->rankBy(basis) == 1 && std::exchange(tally.lastLed, run->group) != run->group) {
            ++standing.led;
            standing.contestedLed += contested;
        }
        if (run->source != nullptr && std::ranges::count(standing.sources, run->source) == 0) {
            standing.sources.push_back(run->source);
        }
    }

    std::vector<std::pair<std::tuple<int, int, int, std::string>, Standing*>> order;
    order.reserve(tallies.size());
    // Sorted below, by a key that has no ties.
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order)
    for (auto& [author, tally] : tallies) {
        Standing& standing = tally.standing;
        order.push_back({{-standing.led, -standing.contestedLed, -standing.entered,
                          naturalKey(author->name) + '\n' + keyOf(*author)},
                         &standing});
    }
    std::ranges::sort(order);
    std::vector<Standing> standings;
    standings.reserve(order.size());
    for (const auto& entry : order) {
        standings.push_back(std::move(*entry.second));
    }
    return standings;
}

std::optional<double> gapPercent(const Run& run, const Run& other, RankBy basis) {
    const auto figureOf = [&](const Run& one) {
        const auto& primary = one.record->primary;
        return basis == RankBy::Score ? one.record->solScore
               : primary              ? std::optional(primary->value)
                                      : std::nullopt;
    };
    const auto mine = figureOf(run);
    const auto theirs = figureOf(other);
    if (!mine || !theirs || *theirs <= 0) {
        return std::nullopt;
    }
    return (basis == RankBy::Score ? *theirs - *mine : *mine - *theirs) / *theirs * 100;
}

std::vector<const Run*> bestRuns(std::span<const Run* const> runs, const Entrant& entrant, RankBy basis) {
    std::vector<const Run*> best;
    for (const Run* run : runs) {
        if (!competes(*run, basis) || !entrant.includes(run->author)) {
            continue;
        }
        if (best.empty() || best.back()->group != run->group) {
            best.push_back(run);
        } else if (placeOf(*run, basis) < placeOf(*best.back(), basis)) {
            best.back() = run;
        }
    }
    return best;
}

std::vector<Absence> absences(const Snapshot& snapshot, std::span<const Group* const> groups,
                              const Entrant& entrant, RankBy basis) {
    std::set<const Source*> sources;
    std::set<const Group*> entered;
    std::unordered_map<Digest, const Group*> byWorkload;
    for (const auto& run : snapshot.runs()) {
        if (run.eligible && entrant.includes(run.author)) {
            sources.insert(run.source);
            entered.insert(run.group);
            byWorkload.emplace(run.record->workload, run.group);
        }
    }
    std::vector<Absence> found;
    for (const Group* group : groups) {
        if (group->leaderBy(basis) != nullptr && !entered.contains(group) &&
            (sources.empty() || sources.contains(group->source))) {
            const auto other = byWorkload.find(group->record().workload);
            found.push_back({group, other != byWorkload.end() ? other->second : nullptr});
        }
    }
    return found;
}

std::vector<Duel> headToHead(std::span<const Run* const> runs, const Entrant& me, const Entrant& rival,
                             RankBy basis) {
    std::unordered_map<const Group*, const Run*> theirs;
    for (const Run* run : bestRuns(runs, rival, basis)) {
        theirs[run->group] = run;
    }
    std::vector<Duel> duels;
    for (const Run* mine : bestRuns(runs, me, basis)) {
        if (const auto found = theirs.find(mine->group); found != theirs.end()) {
            const double lead = placeOf(*found->second, basis) - placeOf(*mine, basis);
            using enum Duel::Outcome;
            duels.push_back({mine, found->second, lead > 0 ? Ahead : lead < 0 ? Behind : Level});
        }
    }
    return duels;
}

} // namespace ks
