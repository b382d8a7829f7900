#pragma once

#include "models/trials/suite_link.h"

// Only a suite tells whether a shape under a new uuid is a case of its own. So a library keeps such cases
// apart, and they are merged when a trial is assessed.
namespace ks {

Trial withRepeatsMerged(Trial trial, const SuiteLink& link);
/// The same times and outcomes. A list has no samples, so a merged case's noise is that between its runs.
ListedTrial withRepeatsMerged(const ListedTrial& trial, const SuiteLink& link);

} // namespace ks
