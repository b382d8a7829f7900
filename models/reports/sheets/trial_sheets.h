#pragma once

#include "models/reports/sheets/sheet.h"
#include "models/trials/progress.h"

namespace ks {

/// An item is a place in `trials`, which are the assessor's. A trial is assessed only when one of its cells
/// is asked for, on any thread.
Sheet trialsSheet(std::span<const ListedTrialPtr> trials, const AssessorPtr& assessor);
/// The same, with each version's change. An item is a place in `steps`. Its note is headlineOf().
Sheet progressSheet(const ProgressPtr& progress);
/// Which version is the best, and which regressed.
std::string headlineOf(const TrialProgress& progress);

} // namespace ks
