// The charts of serving results. A point's key is a run's digest.
#pragma once

#include "models/serving/cohorts.h"
#include "views/charts/plot.h"

namespace ks {

Plot cohortPlot(const Cohort& cohort);

/// The best of each cohort of this one's benchmark and scenario: a row for each hardware, a series for each
/// round.
Plot acrossPlot(const ServingResults& results, const Cohort& cohort);

} // namespace ks
