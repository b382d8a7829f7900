#pragma once

#include "runner/protocol/resolved_case.h"

namespace ks::runner {

using Bytes = std::vector<std::byte>;

/// Another seed for each `step`.
std::uint64_t seedFrom(std::uint64_t seed, std::uint64_t step);

/// The same for a seed, however many threads there are.
Bytes generated(const Tensor& tensor, std::uint64_t seed);

} // namespace ks::runner
