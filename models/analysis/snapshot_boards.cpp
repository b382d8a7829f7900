// How a snapshot joins the leaderboard's facts to its runs, and finds operations by name.
#include "models/analysis/snapshot.h"
#include "models/records/text.h"

#include <algorithm>

namespace ks {

void Snapshot::linkEntries() {
    std::unordered_map<Digest, std::size_t> suiteSizes;
    for (const auto& workload : records_.workloads) {
        if (workload.isSuite) {
            suiteSizes[workload.digest] = workload.cases.size();
        }
    }
    const Leaderboard& leaderboard = records_.leaderboard;
    for (const auto& problem : leaderboard.problems) {
        const auto fits = [&](const std::vector<double>& times) {
            return times.empty() || times.size() == suiteSizes[problem.suite];
        };
        if (fits(problem.baselinesNs) && fits(problem.boundsNs)) {
            problems_[problem.suite] = &problem;
        }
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
        // An entry that was measured again counts once in a group, with its later figures.
        if (const Run* later = run.entry != nullptr && run.entry->run ? find(*run.entry->run) : nullptr) {
            run.superseded = later != &run && later->record->workload == record.workload &&
                             later->record->environment == record.environment;
        }
        const BoardProblem* problem = problemOf(record.workload);
        if (problem != nullptr && !problem->boundsNs.empty() && run.latencyNs() > 0.0 &&
            run.latencyNs() < std::ranges::min(problem->boundsNs)) {
            const auto environment =
                std::ranges::find(records_.environments, *record.environment, &Environment::digest);
            run.belowBound =
                environment != records_.environments.end() && problem->holdsOn(environment->product);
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
        const auto board = group.record().source == solExecBench
                               ? boards_.find(group.record().benchmark.value_or(""))
                               : boards_.end();
        if (board == boards_.end()) {
            continue;
        }
        group.board = &board->second;
        // A run that the replies lack, and that came after them, shows that the board has grown since.
        const BoardTotal* total = group.board->total;
        if (total != nullptr && group.board->entries >= total->entries && !group.leaderMissing) {
            group.partial = std::ranges::any_of(group.runs, [&](const Run* run) {
                return run->entry == nullptr && run->record->observedAt.time > total->importedAt.time;
            });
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
    for (const auto& workload : records_.workloads) {
        if (const auto known = byDigest.find(workload.operation); known != byDigest.end()) {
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
        const auto suite = std::ranges::find(records_.workloads, problem.suite, &Workload::digest);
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

const BoardProblem* Snapshot::problemOf(const Digest& suite) const {
    const auto found = problems_.find(suite);
    return found != problems_.end() ? found->second : nullptr;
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
