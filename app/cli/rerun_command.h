#pragma once

#include "app/cli/commands.h"
#include "runner/jobs/job_run.h"

namespace ks {
class JsonObject;
}

namespace ks::cli {

/// Beside those that choose the target.
std::vector<Option> rerunOptions();
/// Exits as the harness does, from 0 to 5.
Exit rerun(const Invocation& invocation);

/// Ends `rerun` as bad input.
Exit refuseJob(const Invocation& invocation, const std::string& message);
/// The fields that every document of `rerun` has.
JsonObject reportJson(const runner::JobReport& report, std::optional<double> geomeanNs,
                      std::optional<TrialId> trial, const std::optional<std::string>& note);

runner::Target targetOf(const Invocation& invocation);
std::vector<JsonObject> objectsOf(const std::vector<Problem>& problems);

} // namespace ks::cli
