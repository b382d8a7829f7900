#pragma once

#include "models/trials/trial.h"
#include "models/trials/trial_set.h"

// A trial's cases as the two values that a library stores, in protobuf's wire format. A row for each case
// would make importing and listing several times slower. Unpacking throws if they are damaged.
namespace ks {

/// Its cases, and the unit of their throughputs.
std::string packTimes(const ListedTrial& trial);
void unpackTimes(std::string_view bytes, ListedTrial& trial);

/// All but their parameters, which are packed apart.
std::string packCases(std::span<const TrialCase> cases);
std::vector<TrialCase> unpackCases(std::string_view bytes, const PackedParameters& parameters);

} // namespace ks
