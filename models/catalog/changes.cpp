#include "models/catalog/changes.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {
namespace {

using enum LibraryChange::Kind;

void addLeaderChanges(std::vector<LibraryChange>& changes, const Snapshot& before, const Group& group,
                      const Entrant& me, RankBy basis) {
    const Run* former = nullptr;
    const Run* myFormer = nullptr;
    const Run* newcomer = nullptr;
    bool iLead = false;
    for (const Run* run : group.runs) {
        const Run* earlier = before.find(run->digest());
        const bool led = earlier != nullptr && earlier->rankBy(basis) == 1;
        const bool leads = run->rankBy(basis) == 1;
        former = former == nullptr && led ? run : former;
        myFormer = led && me.includes(run->author) ? run : myFormer;
        newcomer = newcomer == nullptr && leads && !led ? run : newcomer;
        iLead = iLead || (leads && me.includes(run->author));
    }
    if (former != nullptr && newcomer != nullptr) {
        changes.push_back({NewLeader, newcomer, former});
    }
    if (myFormer != nullptr && !iLead) {
        const Run* leader = group.leaderBy(basis);
        changes.push_back({RecordLost, leader != nullptr ? leader : myFormer, myFormer});
    }
}

} // namespace

std::vector<LibraryChange> changesSince(const Snapshot& before, std::span<const Group* const> groups,
                                        const Entrant& me, RankBy basis) {
    std::vector<LibraryChange> changes;
    for (const Group* group : groups) {
        addLeaderChanges(changes, before, *group, me, group->usable(basis));
        for (const Run* run : group->runs) {
            const Run* earlier = before.find(run->digest());
            if (earlier == nullptr) {
                changes.push_back({NewRun, run});
            } else if (run->retracted() && !earlier->retracted()) {
                changes.push_back({Retracted, run});
            } else if (run->superseded && !earlier->superseded) {
                changes.push_back({Superseded, run});
            }
        }
    }
    std::ranges::stable_sort(changes, {}, &LibraryChange::kind);
    return changes;
}

std::string summaryOf(std::span<const LibraryChange> changes) {
    const auto part = [&](LibraryChange::Kind kind, std::string_view noun, const char* ending = "") {
        const auto count = std::ranges::count(changes, kind, &LibraryChange::kind);
        return count > 0 ? counted(count, noun) + ending : "";
    };
    return changes.empty() ? "Nothing changed"
                           : joined({part(RecordLost, "record", " of yours lost"), part(NewLeader, "new #1"),
                                     part(Retracted, "retraction"), part(Superseded, "run", " superseded"),
                                     part(NewRun, "new run")});
}

} // namespace ks
