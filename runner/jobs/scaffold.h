#pragma once

#include "runner/protocol/job_problem.h"
#include "runner/system/files.h"

namespace ks::runner {

/// A new job folder's files. Inputs that have a safe default get it, and the operations that have a starter
/// get a working kernel and reference.
std::vector<JobFile> scaffoldFiles(JobProblem problem);

} // namespace ks::runner
