#pragma once

#include "app/cli/commands.h"
#include "runner/jobs/target.h"

namespace ks {
class JsonObject;
}

namespace ks::cli {

/// Beside those that choose the target.
std::vector<Option> rerunOptions();
/// Exits as the harness does, from 0 to 5.
Exit rerun(const Invocation& invocation);

runner::Target targetOf(const Invocation& invocation);
std::vector<JsonObject> objectsOf(const std::vector<Problem>& problems);

} // namespace ks::cli
