#pragma once

#include "models/hardware/distance.h"
#include "models/reports/sheets/run_columns.h"

// Columns of the distance to the hardware. Scripts depend on their names: add more, but never rename one.
namespace ks {

enum class DistanceColumn {
    Bytes,
    Flops,
    Floor,
    Bound,
    OverBound,
    OverFloor,
    Bandwidth,
    Compute,
    Share,
    LimitedBy
};

/// `at` gives a row's distance, and must keep it alive.
AddColumns distanceColumns(std::vector<DistanceColumn> which,
                           std::function<const Distance&(std::size_t item)> at);

} // namespace ks
