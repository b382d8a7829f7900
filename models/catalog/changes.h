#pragma once

#include "models/catalog/authors.h"

namespace ks {

/// Something that later imports did to a library. Its runs are of the later snapshot.
struct LibraryChange {
    /// The weightiest first.
    enum class Kind { RecordLost, NewLeader, Retracted, Superseded, NewRun };

    Kind kind = Kind::NewRun;
    const Run* run = nullptr;
    const Run* displaced = nullptr; ///< The former #1.
};

constexpr std::string_view nameOf(LibraryChange::Kind kind) {
    constexpr std::array names{"record_lost", "new_leader", "retracted", "superseded", "new_run"};
    return names[static_cast<std::size_t>(kind)];
}

/// By kind, then in the order of `groups`, which like `me` are of the later snapshot. The first run of a
/// group is new, but displaces nobody and is no new #1.
std::vector<LibraryChange> changesSince(const Snapshot& before, std::span<const Group* const> groups,
                                        const Entrant& me, RankBy basis);

/// "1 record lost · 3 new #1s · 120 new runs"
std::string summaryOf(std::span<const LibraryChange> changes);

} // namespace ks
