#pragma once

#include "app/cli/invocation.h"
#include "models/trials/progress.h"
#include "models/trials/trial.h"

// Finding the trials that `check` sets against each other.
namespace ks::cli {

struct Side {
    TrialPtr trial;
    std::optional<TracedTrial> traced; ///< If it is from a file.
    bool damaged = false;              ///< Part of that file was refused.
    std::string series;                ///< What tells it from that file's other sides.
};

/// A trial of the library, or a file's latest. A tool's file has one for each benchmark, GPU and column.
Outcome<std::vector<Side>> sidesOf(const Invocation& invocation, const std::string& operand,
                                   const Opened* opened);

/// None if the library has no such version. A file that was never imported is the newest.
Outcome<std::vector<Side>> rivalOf(const Invocation& invocation, const Side& fresh, Baseline baseline,
                                   const Opened& opened);

} // namespace ks::cli
