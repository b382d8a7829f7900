#pragma once

#include "models/trials/trial_id.h"
#include "views/charts/plot.h"

// The charts of the user's own results. A point's key is a trial's id, or a place among the cases.
namespace ks {

class Assessor;
struct Assessment;
struct Group;
struct TrialFigures;
struct WhatIf;

/// These two add to a group's chart of latency against score. `current` is captioned, or else the best.
void addOwnTrials(Plot& plot, const Assessor& assessor, const Group& group,
                  std::optional<TrialId> current = {});
void addWhatIf(Plot& plot, const WhatIf& typed);

/// A trial and the author's others, among the published runs.
Plot standingPlot(const Assessment& assessment, const Assessor& assessor, const WhatIf& typed);
/// Each case against its baseline and bound, or else against its best published run.
Plot casesPlot(const Assessment& assessment);

QString tipOf(const TrialFigures& figures);

} // namespace ks
