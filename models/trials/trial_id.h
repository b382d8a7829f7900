#pragma once

#include <cstdint>

namespace ks {

/// Never used twice in one library.
using TrialId = std::int64_t;

} // namespace ks
