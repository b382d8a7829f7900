#pragma once

#include "models/catalog/snapshot.h"
#include "models/notes/notebook.h"
#include "models/trials/trial.h"
#include "runner/jobs/job_run.h"

// What a library keeps of a job.
namespace ks::runner {

/// A case must have been timed or have failed. A variant that its sweep will run again makes none.
bool makesATrial(const JobPlan& plan, const JobReport& report);
Trial trialOf(const JobPlan& plan, const JobReport& report);

/// Why a job can't be noted on that run.
std::optional<std::string> noteFault(const JobPlan& plan, const Run& run);
/// An environment note: only the user can say that their kernel reproduces the run. It has a measured time
/// if the trial timed that run's whole workload.
Note noteOn(const Run& run, const Trial& trial);

} // namespace ks::runner
