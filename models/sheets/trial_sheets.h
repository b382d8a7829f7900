#pragma once

#include "models/analysis/trial_comparison.h"
#include "models/sheets/sheet.h"

namespace ks {

/// A trial is assessed only when one of its cells is asked for.
Sheet trialsSheet(std::vector<TrialPtr> trials, const std::shared_ptr<Assessor>& assessor);
/// In these two, an item is a place in `cases`. Columns that no case has a value for are not shown.
Sheet casesSheet(const AssessmentPtr& assessment);
Sheet trialComparisonSheet(const TrialComparison& comparison);
/// The trials' sheet, without the columns that all its rows share.
Sheet progressSheet(const std::vector<ProgressStep>& steps, const std::shared_ptr<Assessor>& assessor);
Sheet trialFactsSheet(const Trial& trial);

} // namespace ks
