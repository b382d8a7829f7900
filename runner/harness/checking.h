#pragma once

#include "runner/harness/tally.h"
#include "runner/protocol/resolved_case.h"

namespace ks::runner {

struct Agreement {
    std::optional<std::string> fault;
    bool referenceAtFault = false;
    // Absent where a value isn't finite.
    std::optional<double> maxAbsoluteError;
    std::optional<double> maxRelativeError;
    std::optional<double> matchedRatio;
};

Comparing comparingOf(const Tensor& tensor, const std::byte* output, const std::byte* reference,
                      const Tolerance& tolerance);

/// The rule of correctness.
Agreement agreementOf(const Tensor& tensor, const Tally& tally, const Tolerance& tolerance);

} // namespace ks::runner
