#pragma once

#include "app/cli/commands.h"
#include "models/serving/cohorts.h"

namespace ks::cli {

inline constexpr Option acrossOption{
    "--across", nullptr, "Its model and scenario on all accelerators and in all rounds, which don't compare"};

Outcome<ServingPtr> openServing(const Invocation& invocation);

} // namespace ks::cli
