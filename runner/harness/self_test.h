#pragma once

#include "runner/harness/job_running.h"

#include <span>

namespace ks::runner {

inline constexpr std::int64_t selfTestSpinNs = 2'000'000;

struct SelfTestCheck {
    std::string_view kernel;
    bool asExpected = false;
    std::string seen;
};

/// One for each of the self-test's kernels, whether or not it has a result.
std::vector<SelfTestCheck> checkSelfTest(std::span<const CaseResult> results, Timer timer);

/// Runs kernels whose verdicts are known, and prints a line for each. Returns the exit status.
int runSelfTest(HarnessOrder order, Platform& platform);

} // namespace ks::runner
