#pragma once

#include "runner/protocol/job_problem.h"

namespace ks::runner {

/// How sol-execbench fills a random input tensor, which its tolerances assume. It goes by the input's name,
/// in the definition's letter case, and by its description. Empty for a type that it can't fill.
std::optional<Fill> officialFill(const Parameter& input, std::string_view name, std::string_view description);

} // namespace ks::runner
