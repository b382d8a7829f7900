#pragma once

#include "models/catalog/snapshot.h"

namespace ks {

/// A run that took its group's record.
struct RecordEvent {
    const Run* run = nullptr;
    const Run* previous = nullptr;
    const Run* next = nullptr; ///< Null for the last record that has a date.

    /// How much of the previous record's time it saved.
    std::optional<double> improvementPercent() const;
    /// Until it fell, or else for as long as the library knows its group. Empty if an entry without a date
    /// beat it.
    std::optional<std::chrono::minutes> held() const;
};

/// Oldest first, across all the groups.
std::vector<RecordEvent> recordEvents(std::span<const Group* const> groups);

} // namespace ks
