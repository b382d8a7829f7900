#pragma once

#include "models/trials/assessment.h"
#include "views/publishing/run_pages.h"

namespace ks {

class Assessor;

/// A page to send about up to 8 trials, which must have their distances. The first is the others' baseline.
/// It holds no logs or notes, and none of a problem's reference or tolerances.
Result<WebPage> trialsPage(const std::vector<AssessmentPtr>& trials, const Assessor& assessor,
                           const PageOptions& options);

} // namespace ks
