#pragma once

#include "tests/support/fixtures.h"

// A fictional week of one kernel: 20 versions of 16 cases, each a little faster than the last.
namespace ks::test {

inline constexpr int regressedVersion = 13;

/// One case of `toy_scan`, whose only axis is `rows`.
Json scanTrace(int rows, double latencyMs, const std::string& timestamp);

/// Writes `v1` to `v20` under `week`, each with traces and a solution, and returns that folder. From
/// regressedVersion on, one line differs and the four largest cases take 25% longer. Noise is 1%.
std::string writeWeek(const TempFolder& folder, int repeats = 1);

} // namespace ks::test
