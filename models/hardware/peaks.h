#pragma once

#include "models/hardware/precision.h"

#include <span>
#include <string>
#include <vector>

namespace ks {

/// The most arithmetic of one kind that a GPU can do.
struct Roof {
    Precision precision = Precision::Bf16;
    double teraflops = 0;
};

/// What a GPU can do at best, without sparsity.
struct GpuPeaks {
    std::string name;
    double gigabytesPerSecond = 0; ///< Which is also bytes per nanosecond.
    std::array<std::optional<double>, allPrecisions.size()> teraflops; ///< By Precision.
    std::optional<double> cacheMebibytes;                              ///< The last level before its memory.
    std::optional<std::int64_t> multiprocessors;

    /// Where it has no units of that precision, the next wider one that would do the work.
    std::optional<Roof> roofFor(Precision precision) const;
    /// Why it can't be kept.
    std::optional<std::string> fault() const;

    friend bool operator==(const GpuPeaks&, const GpuPeaks&) = default;
};

std::span<const GpuPeaks> builtInPeaks();

/// Those of the same GPU among `own`, or else the built-in ones. Null if there are none.
const GpuPeaks* peaksOf(std::string_view gpu, std::span<const GpuPeaks> own = {});

} // namespace ks
