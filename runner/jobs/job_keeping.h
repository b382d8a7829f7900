#pragma once

#include "runner/jobs/job_trial.h"
#include "runner/jobs/sweep_plan.h"

namespace ks {
class Library;
}

namespace ks::runner {

/// What a library has made of a job.
struct KeptJob {
    std::optional<TrialId> trial; ///< Its own, or the one that it inspected.
    std::optional<TrialId> profile;
    std::optional<std::filesystem::path> reportFile; ///< The profile, for Nsight Compute to open.
    std::vector<KernelResources> earlierKernels;     ///< Of the last version that was compiled.
    std::vector<std::string> faults;                 ///< What could not be kept beside the trial.
};

bool hasAnythingToKeep(const JobPlan& plan, const JobReport& report);

/// Fails, having kept nothing, only if its trial is refused.
Result<KeptJob> keepJob(Library& library, const JobPlan& plan, const JobReport& report);

SweepVariant variantOf(const JobPlan& plan, const JobReport& report, std::optional<TrialId> trial);

/// The unfinished sweep that this plan goes on with, or else a new one.
Result<Sweep> beginSweep(Library& library, const SweepPlan& plan, bool resumes = true);

} // namespace ks::runner
