#pragma once

#include "app/cli/commands.h"
#include "runner/jobs/job_plan.h"

namespace ks::cli {

/// `rerun`, where its defines make several variants.
Exit runSweep(const Invocation& invocation, const runner::JobPlan& base, std::vector<Defines> variants,
              std::optional<std::int64_t> atOnce);

std::vector<Command> sweepCommands();

} // namespace ks::cli
