#pragma once

#include "models/catalog/comparison.h"
#include "models/catalog/records/stored_manifest.h"

#include <algorithm>

// A comparison in words, and side by side.
namespace ks {

/// "1.24× slower than #1" and "20.6 µs behind, needs 19.3% less time".
struct Verdict {
    std::string headline;
    std::string detail;

    std::string line() const { return detail.empty() ? headline : headline + ": " + detail; }
};

Verdict verdictOf(const Comparison& comparison, const ComparisonRow& row);
/// Names what differs, or is empty when all runs are of one group.
std::string incomparabilityText(const Comparison& comparison);
/// Says so if the #1 that a run is set against is only the best known.
std::string partialText(const Comparison& comparison);
/// "B200 · stack v1.1 · 3 known runs · best 86.1 µs"
std::string groupSummary(const Group& group);

struct SideBySideRow {
    std::string label;
    std::vector<std::string> cells; ///< One for each of Comparison::runs().
    std::vector<bool> differs;      ///< From the first, by the value and not its rounding.

    bool anyDiffers() const { return std::ranges::count(differs, true) > 0; }
};

/// `manifests` go with Comparison::runs().
std::vector<SideBySideRow> sideBySide(const Comparison& comparison, std::span<const RunManifests> manifests);

} // namespace ks
