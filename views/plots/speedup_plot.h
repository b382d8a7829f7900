#pragma once

#include "models/trials/speedups.h"
#include "views/charts/plot.h"

namespace ks {

/// Lines along a parameter, where each row is one positive whole number. Else bars, case by case.
Plot speedupPlot(const Speedups& speedups, bool along);

/// `rows` are the lineup's own, or along a parameter.
Plot speedupPlot(const Lineup& lineup, const std::vector<LineupRow>& rows, std::size_t baseline);

} // namespace ks
