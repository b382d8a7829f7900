// Sheets of serving results. Scripts depend on their columns' names: add more, but never rename one.
#pragma once

#include "models/reports/sheets/sheet.h"
#include "models/serving/cohorts.h"

namespace ks {

// Each keeps `results` alive. An item is a place in the list of cohorts, or among the cohort's runs.

Sheet cohortsSheet(const ServingPtr& results, std::span<const Cohort* const> cohorts);
Sheet cohortSheet(const ServingPtr& results, const Cohort& cohort);
/// The leaders of ServingResults::across().
Sheet acrossSheet(const ServingPtr& results, const Cohort& cohort);

} // namespace ks
