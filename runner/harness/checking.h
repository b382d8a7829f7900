#pragma once

#include "runner/harness/inputs.h"

namespace ks::runner {

struct Agreement {
    std::optional<std::string> fault;
    bool referenceAtFault = false;
    // Absent where a value isn't finite.
    std::optional<double> maxAbsoluteError;
    std::optional<double> maxRelativeError;
    std::optional<double> matchedRatio;
};

/// The rule of correctness, on values taken as float32.
Agreement agreementOf(const Tensor& tensor, const Bytes& output, const Bytes& reference,
                      const Tolerance& tolerance);

} // namespace ks::runner
