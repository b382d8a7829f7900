#pragma once

#include "models/catalog/scaling.h"
#include "views/charts/plot.h"

// Plots of latency along something else: time, or an axis of the workload.
namespace ks {

/// How the group's record fell, in steps, above its other runs.
Plot historyPlot(const Group& group);
/// The leading implementations' lines, and that of `selected`, which may be null.
Plot scalingPlot(const Scaling& scaling, const Run* selected);

/// The same lines as speed-ups over the implementation of `baseline`. Empty if that has no line.
Plot scalingSpeedupPlot(const Scaling& scaling, const Run& baseline);

} // namespace ks
