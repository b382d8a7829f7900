#pragma once

#include "models/trials/trial_change.h"

// What is said only of one tool's trials.
namespace ks {

/// Why its trial has no projection, where the usual reasons would mislead. It may be empty, for a trial that
/// lacks nothing.
std::optional<std::string> toolsMissingLine(const TrialFigures& figures);

/// KernelBench's share of all problems that are correct and over p times as fast as the baseline. Empty
/// unless just one of the two is such a baseline.
std::string fastPLine(const TrialChange& change);

} // namespace ks
