#pragma once

#include "runner/harness/activities.h"

// CUPTI's records of this process. Both functions may throw TracingError.
namespace ks::runner {

/// Loads the library, which the harness isn't linked to, so that it starts without it.
void startCupti();
/// Those since the last call. The device must be idle.
std::vector<Activity> takeCuptiActivities();

} // namespace ks::runner
