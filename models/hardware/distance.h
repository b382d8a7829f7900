#pragma once

#include "models/base/digest.h"
#include "models/hardware/peaks.h"
#include "models/hardware/work.h"

#include <memory>

// How far a time is from what the hardware allows.
namespace ks {

/// Under this, a kernel's time is mostly its launch and the latency of its first loads.
inline constexpr double smallKernelNs = 3000;
/// About the least that a launch takes, however little it does.
inline constexpr double shortestKernelNs = 1000;

enum class Bottleneck : std::uint8_t { Unknown, Memory, Compute, TooSmall };

constexpr std::string_view nameOf(Bottleneck bottleneck) {
    constexpr std::array names{"unknown", "memory", "compute", "too_small"};
    return names[static_cast<std::size_t>(bottleneck)];
}

/// The least time in which one GPU could do some work.
struct Floor {
    double ns = 0; ///< The larger of the next two. Of a suite, the mean of its cases' floors.
    double memoryNs = 0;
    std::optional<double> computeNs;
    std::optional<Roof> roof; ///< With `computeNs`.

    static Floor of(const Work& work, const GpuPeaks& peaks);
    Bottleneck by() const { return computeNs > memoryNs ? Bottleneck::Compute : Bottleneck::Memory; }
};

/// A profiler's own shares of the peaks, in percent.
struct Utilisation {
    double compute = 0;
    double memory = 0;
};

/// Of one case, or of a suite as a whole.
struct Distance {
    std::optional<double> timeNs;
    std::optional<double> boundNs; ///< The leaderboard's.
    std::optional<Work> work;      ///< Empty where it is withheld.
    std::optional<Floor> floor;
    NoFloor noFloor = NoFloor::UnknownOperation; ///< Without one.
    /// The ranked run for which the estimate is withheld: all of it, or only its FLOPs if there is a floor.
    std::optional<Digest> beatenBy;
    std::shared_ptr<const GpuPeaks> peaks; ///< May be null.
    std::optional<Utilisation> utilisation;
    std::optional<std::int64_t> blocks; ///< Of a profiled launch.
    Bottleneck bottleneck = Bottleneck::Unknown;
    /// The least time that no figure rules out. Empty where a part of the work is unknown, and may be most of
    /// it.
    std::optional<double> reachableNs;

    /// Sets the last two, and withholds a floor that its own time beats. `bestNs` is the least time that is
    /// known of the same work.
    void judge(std::optional<double> bestNs);

    std::optional<double> overFloor() const;
    std::optional<double> overBound() const;
    /// At most by how much its time could be divided: 1 or more.
    std::optional<double> room() const;
    std::optional<double> gigabytesPerSecond() const;
    std::optional<double> teraflops() const;
    /// Of the peak that sets its floor, from 0 to 1. Empty for a case so small that this would mislead.
    std::optional<double> shareOfPeak() const;
    /// Whether only the official bound shows that it is compute-bound.
    bool boundShowsCompute() const;
};

} // namespace ks
