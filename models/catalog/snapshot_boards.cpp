// How a snapshot joins the leaderboard's facts to its runs, and finds operations by name.
#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/snapshot.h"
#include "models/hardware/gpu_identity.h"

#include <algorithm>

namespace ks {

namespace {

bool hasSameFigures(const RunRecord& a, const RunRecord& b) {
    return a.primary && b.primary && a.primary->value == b.primary->value && a.solScore == b.solScore;
}

const OfficialRanking* rankingOf(const Group& group) {
    const bool placed = std::ranges::any_of(group.runs, &Run::official);
    for (const OfficialRanking* ranking : group.board->rankings) {
        if (ranking->stack == stackOf(group) && isSameGpu(gpuOf(group).value_or(""), ranking->gpu) &&
            (placed || ranking->rows.empty())) {
            return ranking;
        }
    }
    return nullptr;
}

/// A run that came after the evidence, and is not part of it, shows that the board has grown since.
bool isComplete(const Group& group) {
    const Board& board = *group.board;
    const auto grewAfter = [&](const Instant& date, auto evidence) {
        return std::ranges::any_of(group.runs, [&](const Run* run) {
            return run->*evidence == nullptr && run->record->observedAt.time > date.time;
        });
    };
    if (group.ranking != nullptr && group.ranking->whole() &&
        !grewAfter(group.ranking->obtainedAt, &Run::official)) {
        return true;
    }
    // Each known run must be among the entries, or the count is not of all that there are.
    return board.count != nullptr && !group.leaderMissing &&
           board.entries >=
               std::max(board.count->submissions, board.total != nullptr ? board.total->entries : 0) &&
           board.newestEntry <= board.count->importedAt.time && std::ranges::all_of(group.runs, &Run::entry);
}

} // namespace

void Snapshot::linkEntries() {
    const Leaderboard& leaderboard = records_.leaderboard;
    for (const auto& count : leaderboard.counts) {
        boards_[count.problem].kernelId = count.kernelId;
        boards_[count.problem].count = &count;
    }
    for (const auto& ranking : leaderboard.rankings) {
        boards_[ranking.problem].kernelId = ranking.kernelId;
        boards_[ranking.problem].rankings.push_back(&ranking);
    }
    for (const auto& problem : leaderboard.problems) {
        boards_[problem.name].kernelId = problem.kernelId;
    }
    for (const auto& total : leaderboard.totals) {
        boards_[total.problem].total = &total;
    }
    std::unordered_map<std::int64_t, const BoardEntry*> entries;
    for (const auto& entry : leaderboard.entries) {
        entries[entry.id] = &entry;
        Board& board = boards_[entry.problem];
        board.kernelId = entry.kernelId;
        ++board.entries;
        if (entry.observedAt) {
            board.newestEntry = std::max(board.newestEntry, std::optional(entry.observedAt->time));
        }
        if (const auto reason = entry.omission()) {
            ++board.omitted[*reason];
        }
    }

    for (auto& run : leaderboard.empty() ? std::span<Run>() : runs_) {
        const RunRecord& record = *run.record;
        if (record.source != solExecBench) {
            continue;
        }
        const auto entry = entries.find(parseInteger(record.externalId.value_or("")).value_or(-1));
        run.entry = entry != entries.end() ? entry->second : nullptr;
        // An entry counts once in a group: with its later figures if it was measured again, and else as the
        // run on the group's own suite.
        const Run* later = run.entry != nullptr && run.entry->run ? find(*run.entry->run) : nullptr;
        const Digest& suite = suites_.standInFor(record.workload);
        if (later != nullptr && later != &run && suites_.standInFor(later->record->workload) == suite &&
            later->record->environment == record.environment) {
            const bool isCopy = *later->record->workload != suite && hasSameFigures(record, *later->record);
            (isCopy ? runs_[indexOf(*later)] : run).superseded = true;
        }
        const BoardProblem* problem = problemOf(record.workload);
        if (problem != nullptr && !problem->boundsNs.empty() && run.latencyNs() > 0.0 &&
            run.latencyNs() < std::ranges::min(problem->boundsNs)) {
            const auto environment =
                std::ranges::find(records_.environments, *record.environment, &Environment::digest);
            if (environment != records_.environments.end() && problem->holdsOn(environment->product)) {
                run.boundCheck = run.latencyNs() < std::ranges::min(problem->boundsNs) / 10
                                     ? BoundCheck::FarBelow
                                     : BoundCheck::Below;
            }
        }
    }
}

void Snapshot::linkBoards() {
    if (records_.leaderboard.empty()) {
        return;
    }
    for (auto& group : groups_) {
        const BoardProblem* problem = problemOf(group.record().workload);
        if (problem != nullptr && group.environment != nullptr &&
            problem->holdsOn(group.environment->product)) {
            group.problem = problem;
        }
        group.board =
            group.record().source == solExecBench ? boardOf(group.record().benchmark.value_or("")) : nullptr;
        if (group.board == nullptr) {
            continue;
        }
        group.ranking = rankingOf(group);
        group.partial = !isComplete(group);
        if (group.ranking != nullptr) {
            group.knownUntil = std::max(group.knownUntil, group.ranking->obtainedAt.time);
        }
    }
}

void Snapshot::indexOperations() {
    std::unordered_map<Digest, std::string_view> listedNames;
    for (const auto& listing : records_.catalog.operations) {
        if (listing.name) {
            listedNames[listing.digest] = *listing.name;
        }
    }
    std::unordered_map<Digest, KnownOperation*> byDigest;
    for (const auto& definition : records_.operations) {
        const auto listed = listedNames.find(definition.digest);
        const std::string name(listed != listedNames.end() ? listed->second : definition.name);
        KnownOperation& known = operations_[lowered(name)];
        known.name = name;
        known.definitions.push_back(&definition);
        byDigest[definition.digest] = &known;
    }
    for (const auto& listing : records_.catalog.operations) {
        if (const auto known = byDigest.find(listing.digest); known != byDigest.end()) {
            known->second->listings.push_back(&listing);
        }
    }
    for (const auto& workload : records_.workloads) {
        if (const auto known = byDigest.find(workload.operation);
            known != byDigest.end() && suites_.standInFor(workload.digest) == workload.digest) {
            (workload.isSuite ? known->second->suites : known->second->cases).push_back(&workload);
        }
    }
    for (const auto& group : groups_) {
        if (group.definition != nullptr) {
            byDigest.at(group.definition->digest)->groups.push_back(&group);
        }
    }
    // A digest doesn't cover a name, so a problem's definition may be listed under another.
    for (const auto& problem : records_.leaderboard.problems) {
        if (operationNamed(problem.name) != nullptr) {
            continue;
        }
        const auto suite =
            std::ranges::find(records_.workloads, suites_.standInFor(problem.suite), &Workload::digest);
        if (suite != records_.workloads.end() && byDigest.contains(suite->operation)) {
            const KnownOperation& other = *byDigest.at(suite->operation);
            operations_[lowered(problem.name)] = {
                problem.name, other.definitions, {&*suite}, other.cases, other.groups};
        }
    }
}

const KnownOperation* Snapshot::operationNamed(std::string_view name) const {
    const auto found = operations_.find(lowered(name));
    return found != operations_.end() ? &found->second : nullptr;
}

const ProblemOutline* Snapshot::outlineOf(std::string_view name) const {
    const auto keyOf = [](const ProblemOutline& outline) { return lowered(outline.name); };
    const auto found = std::ranges::lower_bound(records_.outlines, lowered(name), {}, keyOf);
    return found != records_.outlines.end() && keyOf(*found) == lowered(name) ? &*found : nullptr;
}

const BoardProblem* Snapshot::problemOf(const Digest& suite) const {
    return suites_.problemOf(suite);
}

const Board* Snapshot::boardOf(const std::string& problem) const {
    const auto found = boards_.find(problem);
    return found != boards_.end() ? &found->second : nullptr;
}

const Operation* KnownOperation::definitionOf(const Workload& workload) const {
    const auto found = std::ranges::find(definitions, *workload.operation, &Operation::digest);
    return found != definitions.end() ? *found : nullptr;
}

} // namespace ks
