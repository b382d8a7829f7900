#pragma once

#include "models/analysis/trial_comparison.h"
#include "views/charts/plot.h"

// The charts of the user's own results. A point's item is a trial's id, or a place among the cases.
namespace ks {

/// Stands in for a run's digest, so that an item's point can be the selected one.
Digest keyOfItem(std::int64_t item);

/// These two add to a chart of latency against score. `current` is captioned, or else the best.
void addOwnTrials(Plot& plot, const std::vector<AssessmentPtr>& trials, std::optional<TrialId> current = {});
void addWhatIf(Plot& plot, const WhatIf& typed);

/// A trial and the author's others, among the published runs.
Plot standingPlot(const AssessmentPtr& assessment, Assessor& assessor, const WhatIf& typed = {});
/// Each case against its baseline and bound, or else against its best published run.
Plot casesPlot(const Assessment& assessment);
/// There must be a step.
Plot progressPlot(const std::vector<ProgressStep>& steps, TrialId current);
Plot comparisonPlot(const TrialComparison& comparison);

} // namespace ks
