#pragma once

#include "models/formats/solution_file.h"
#include "runner/jobs/job_plan.h"

// Changes to the files of a job of sol-execbench, which has no options for them.
namespace ks::runner {

/// Stands for the GPU's architecture, such as `100a`, which only the job's script can know.
inline constexpr std::string_view architectureMark = "@KERNELSCOPE_SM@";

/// The plan's solution with its defines. C++ gets them as macros. In Python, each replaces the value of an
/// assignment at the top level, which must be there.
Result<Solution> solutionOf(const JobPlan& plan);

bool compilesCuda(const JobPlan& plan);

/// With the defines, and for CUDA with the flags for the GPU and for reporting resources.
std::vector<JobFile> solFilesToCarry(const JobPlan& plan);

} // namespace ks::runner
