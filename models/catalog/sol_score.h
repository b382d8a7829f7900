#pragma once

#include <optional>
#include <span>

// SOL-ExecBench's arithmetic.
namespace ks {

/// 0.5 at the baseline and 1 at the bound. Below the bound it passes 1, and far below it there is none.
std::optional<double> solScore(double timeNs, double baselineNs, double boundNs);

struct ScoredTime {
    double timeNs = 0;
    double baselineNs = 0;
    double boundNs = 0;
};

/// By how much every time must be divided for the mean score to reach `target`. Empty if the bounds forbid
/// it.
std::optional<double> speedupToScore(std::span<const ScoredTime> cases, double target);

} // namespace ks
