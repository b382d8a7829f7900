#pragma once

#include "models/analysis/snapshot.h"

namespace ks {

/// A run that took its group's record.
struct RecordEvent {
    const Run* run = nullptr;
    const Run* previous = nullptr;
    const Run* next = nullptr; ///< Null while the record stands.

    /// How much of the previous record's time it saved.
    std::optional<double> improvementPercent() const;
    /// Until it fell, or until `now`.
    std::chrono::minutes held(Time now) const;
};

/// Oldest first, across all the groups.
std::vector<RecordEvent> recordEvents(std::span<const Group* const> groups);

} // namespace ks
