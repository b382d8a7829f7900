#pragma once

#include "runner/jobs/job_plan.h"

namespace ks::runner {

/// From compute-sanitizer's XML, which may be cut off. Records of one kind at one line become one finding.
std::vector<Problem> findingsIn(const std::string& xml, const JobPlan& plan);

} // namespace ks::runner
