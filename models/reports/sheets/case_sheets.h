#pragma once

#include "models/reports/sheets/sheet.h"
#include "models/trials/assessment.h"

namespace ks {

/// An item is a place in `cases`. Columns that no case has a value for are not shown.
Sheet casesSheet(const AssessmentPtr& assessment);
/// The timed cases against the hardware, the most to gain first. An item is a place in `cases` here too.
Sheet caseDistancesSheet(const AssessmentPtr& assessment);
Sheet trialFactsSheet(const Trial& trial);

} // namespace ks
