#pragma once

#include "runner/jobs/job_plan.h"

// What a job's script does once it is on its machine.
namespace ks::runner {

struct JobWork {
    std::vector<JobFile> files;
    std::string commands; ///< As for scriptFor().
};

JobWork workOf(const JobPlan& plan);

} // namespace ks::runner
