#pragma once

#include "models/trials/trial_change.h"

// Whether a change is a regression. It goes by thresholds, so it needs no repeats.
namespace ks {

/// As shares: 0.03 is 3%.
struct GateLimits {
    double slowdown = 0.03; ///< Of the geometric mean.
    double caseSlowdown = 0.10;
};

enum class GateOutcome : std::uint8_t { Passed, Regressed, NotComparable };

constexpr std::string_view nameOf(GateOutcome outcome) {
    constexpr std::array names{"passed", "regressed", "not_comparable"};
    return names[static_cast<std::size_t>(outcome)];
}

/// The first three fail the gate.
enum class Finding : std::uint8_t {
    NewlyFails,
    Missing,
    TooSlow,
    SlowWithinNoise, ///< Over the limit, but its repeats don't bear that out.
    StillFails,
    Fine,
};

constexpr std::string_view nameOf(Finding finding) {
    constexpr std::array names{"newly_fails",       "missing",     "too_slow",
                               "slow_within_noise", "still_fails", "fine"};
    return names[static_cast<std::size_t>(finding)];
}

constexpr bool failsGate(Finding finding) {
    return finding <= Finding::TooSlow;
}

struct GateResult {
    GateLimits limits;
    GateOutcome outcome = GateOutcome::Passed;
    Finding overall = Finding::Fine;
    std::vector<Finding> cases; ///< For each of the change's.

    std::int64_t count(Finding finding) const;
};

GateResult applyGate(const TrialChange& change, GateLimits limits = {});

} // namespace ks
