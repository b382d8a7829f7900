#pragma once

#include "models/catalog/snapshot.h"

// The rules of `ranking-v1`, and the same for SOL scores.
namespace ks {

enum class Ineligibility {
    Status,
    Retracted,
    Superseded,
    MissingPrimaryMetric,
    NonPositiveTime,
    ImplausibleTime, ///< Under a nanosecond, which no GPU timer resolves.
    Disqualified,
    MarkedFailed, ///< These two by a later reply of the leaderboard.
    MarkedIncorrect,
    BelowBound
};

std::vector<Ineligibility> ineligibilityOf(const Run& run);
/// `STATUS_TIMEOUT`, `RETRACTED`, …
std::vector<std::string> ineligibilityCodes(const Run& run);

Evidence evidenceOf(const Run& run);
bool isStale(const Run& run, Time now);

/// Gives the runs of one group their ranks, and returns the group with what follows from those.
Group rankGroup(std::vector<Run*> runs);

bool precedesByScore(const Run* a, const Run* b);

/// The scored runs that no other beats on both latency and score, fastest first.
std::vector<const Run*> paretoFront(const Group& group);

/// The runs that held the group's record, oldest first. Those without a date are left out.
std::vector<const Run*> recordHistory(const Group& group);

} // namespace ks
