#pragma once

#include "models/catalog/snapshot.h"

// Latency against one axis, across the cases of an operation that share a protocol and an environment.
namespace ks {

/// What is left open is chosen to show the most.
struct ScalingChoice {
    std::optional<std::string> axis;
    /// Only the cases whose other axes are those of the given group.
    std::optional<bool> holdOthers;
};

struct ScalingPoint {
    std::int64_t at = 0;
    const Run* run = nullptr; ///< The implementation's best of one case.
};

/// One implementation's points, by ascending axis value.
using ScalingLine = std::vector<ScalingPoint>;

struct Scaling {
    const Group* group = nullptr;
    std::vector<std::string> axes; ///< Those that vary between the cases.
    std::string axis;
    bool holdsOthers = false;
    Axes held;
    int cases = 0;
    /// Those with the most cases first, then those nearest to each case's #1.
    std::vector<ScalingLine> lines;
    /// What the figures cover, or why there are none.
    std::string note;
};

Scaling scalingOf(const Snapshot& snapshot, const Group& group, const ScalingChoice& choice = {});

} // namespace ks
