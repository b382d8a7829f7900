#include "models/catalog/snapshot.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/ranking.h"
#include "models/catalog/records/comparison_key.h"

#include <algorithm>

namespace ks {

std::optional<std::string> Run::id() const {
    if (listing != nullptr && listing->id) {
        return listing->id;
    }
    return page != nullptr ? page->id : std::nullopt;
}

std::optional<double> Run::latencyNs() const {
    return record->primary ? record->primary->nanoseconds() : std::nullopt;
}

bool Run::retracted() const {
    return (listing != nullptr && listing->review->retracted()) || (page != nullptr && page->retracted);
}

std::string Group::key() const {
    return provisional ? "provisional:" + hash.hex() : hash.text();
}

std::string Group::workloadText() const {
    // The catalog calls the leaderboard's geometric mean a mean.
    return record().source == solExecBench
               ? replaced(workloadLabel, "· mean latency", "· geometric mean latency")
               : workloadLabel.string();
}

std::string Group::label() const {
    return joined({title, workloadText(), setupLabel});
}

std::vector<const Run*> Group::runsBy(RankBy basis) const {
    auto ordered = runs;
    if (usable(basis) == RankBy::Score) {
        std::ranges::stable_sort(ordered, precedesByScore);
    }
    return ordered;
}

bool Group::sourceNative() const {
    return std::ranges::any_of(runs, [](const Run* run) { return run->record->source.has_value(); });
}

std::optional<std::string> Group::boardName() const {
    return record().source == solExecBench ? record().benchmark.copy() : std::nullopt;
}

Snapshot::Snapshot(Records records) : records_(std::move(records)) {
    const auto listings = std::exchange(records_.catalog.implementations, {});
    completeImplementations(listings);
    suites_ = ProblemSuites(records_);
    linkRuns(addOfficialRuns(records_, suites_));
    nameAuthors(listings);
    formGroups();
    linkBoards();
    indexOperations();
}

const Run* Snapshot::find(const Digest& digest) const {
    const auto found = std::ranges::lower_bound(runs_, digest, {}, &Run::digest);
    return found != runs_.end() && found->digest() == digest ? &*found : nullptr;
}

std::vector<const Group*> Snapshot::related(const Group& group) const {
    std::vector<const Group*> others;
    for (const auto& other : groups_) {
        // Pointers settle it where they can, as following them costs the most in a large library.
        if (&other != &group && other.workload == group.workload &&
            (group.workload != nullptr || other.record().workload == group.record().workload)) {
            others.push_back(&other);
        }
    }
    const auto preference = [&](const Group* other) {
        return std::tuple(other->leader != nullptr, gpuOf(*other) == gpuOf(group),
                          naturalKey(stackOf(*other).value_or("")));
    };
    std::ranges::stable_sort(others, std::greater(), preference);
    return others;
}

std::vector<const Group*> Snapshot::groupsOfOperation(const Group& group) const {
    std::vector<const Group*> groups;
    for (const auto& other : groups_) {
        const bool bothDefined = group.definition != nullptr && other.definition != nullptr;
        if (bothDefined ? other.definition == group.definition : sameOperation(other, group)) {
            groups.push_back(&other);
        }
    }
    return groups;
}

} // namespace ks
