#pragma once

#include "models/items/selection.h"
#include "views/charts/plot.h"

namespace ks {

/// Every scored run that the filter selects, with the current group standing out.
Plot overviewPlot(const Selection& selection);
/// The current group's scored runs, with those of its workload on other stacks.
Plot groupPlot(const Selection& selection);
/// The current group in rank order.
Plot rankingPlot(const Selection& selection);

} // namespace ks
