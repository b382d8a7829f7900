// Finding cohorts and serving runs by what a user types.
#pragma once

#include "models/base/problem.h"
#include "models/serving/cohorts.h"

namespace ks {

enum class Facet : std::uint8_t { Model, Scenario, Accelerator, Round };

inline constexpr std::array allFacets{Facet::Model, Facet::Scenario, Facet::Accelerator, Facet::Round};

std::string valueOf(const Cohort& cohort, Facet facet);

/// Those that have a run which fits every word and term, such as `dell gpu:b200 -round:v5.1`. A value fits
/// where a word starts with it, so `b200` is no GB200.
Result<std::vector<const Cohort*>, std::string> findCohorts(const ServingResults& results,
                                                            std::string_view query);

/// By 8 or more hex digits of its key, or by a name of one of its runs.
Result<const Cohort*, std::string> cohortNamed(const ServingResults& results, std::string_view name);

/// By 8 or more hex digits of its digest, or by its UUID.
Result<const ServingRun*, std::string> servingRunNamed(const ServingResults& results, std::string_view name);

} // namespace ks
