#pragma once

#include "models/base/problem.h"
#include "models/hardware/peaks.h"

namespace ks {

/// A GPU's peaks as the user types them. An empty text is a figure that isn't known.
struct TypedPeaks {
    std::string name;
    /// GB/s, TFLOP/s for each precision, MiB of cache, and SMs.
    std::array<std::string, allPrecisions.size() + 3> figures;

    static TypedPeaks of(const GpuPeaks& peaks);
    Result<GpuPeaks> checked() const;
};

} // namespace ks
