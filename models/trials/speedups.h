// How many times as fast several implementations are as a chosen one.
#pragma once

#include "models/catalog/scaling.h"
#include "models/trials/lineup.h"

namespace ks {

struct Speedups {
    /// A case, or all the cases with one value of a parameter.
    struct Row {
        Parameters parameters;
        std::vector<std::optional<double>> ratios; ///< For each of `names`: the baseline's time ÷ its own.
    };

    std::string baseline;
    std::vector<std::string> names;
    std::vector<Row> rows; ///< Each has a ratio.

    /// Of the rows that all have, so that the means compare. Empty if there is none.
    std::vector<double> geomeans() const;
    std::int64_t sharedRows() const;
};

/// `rows` are the lineup's own, or along a parameter. A trial's name says so if it fails cases, has
/// implausible times or doesn't compare with the baseline.
Speedups speedupsOf(const Lineup& lineup, std::span<const LineupRow> rows, std::size_t baseline);

/// Each run is set only against the baseline's in its own group.
Speedups speedupsOf(const Scaling& scaling, std::span<const ScalingLine* const> lines,
                    const ScalingLine& baseline);

} // namespace ks
