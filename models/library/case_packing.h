#pragma once

#include "models/trials/trial.h"
#include "models/trials/trial_set.h"

// A trial's cases as the two values that a library stores, in protobuf's wire format. A row for each case
// would make importing and listing several times slower. Unpacking throws if they are damaged.
namespace ks {

std::string packTimes(std::span<const ListedCase> cases);
std::vector<ListedCase> unpackTimes(std::string_view bytes);

/// All but their parameters, which are packed apart.
std::string packCases(std::span<const TrialCase> cases);
std::vector<TrialCase> unpackCases(std::string_view bytes, const PackedParameters& parameters);

} // namespace ks
