#include "models/hardware/distance.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// A kernel within this factor of its memory floor spends much of its time moving bytes.
constexpr double nearTheFloor = 2.5;
/// The bound assumes lower clocks than the peaks do, so it lies up to this far above the same limit.
constexpr double sameLimit = 1.5;
/// Where only the bytes are known to be few, the time must be short too.
constexpr double shortTimeNs = 10'000;
/// Nsight Compute blames latency when neither share reaches this.
constexpr double busyPercent = 60;

std::optional<double> quotient(std::optional<double> value, std::optional<double> divisor) {
    return value && divisor > 0.0 ? std::optional(*value / *divisor) : std::nullopt;
}

/// A launch's counters say what it did, not what it had to do.
Bottleneck ofLaunch(const Distance& launch) {
    const auto units = launch.peaks ? launch.peaks->multiprocessors : std::nullopt;
    const auto [compute, memory] = launch.utilisation.value_or(Utilisation());
    if (std::max(compute, memory) >= busyPercent) {
        return compute > memory ? Bottleneck::Compute : Bottleneck::Memory;
    }
    if ((launch.blocks && launch.blocks < units) || launch.timeNs.value_or(smallKernelNs) < smallKernelNs) {
        return Bottleneck::TooSmall;
    }
    return !launch.utilisation && launch.overFloor().value_or(INFINITY) <= nearTheFloor ? launch.floor->by()
                                                                                        : Bottleneck::Unknown;
}

Bottleneck ofEstimate(const Distance& distance, std::optional<double> bestNs) {
    const auto& floor = distance.floor;
    if (!floor) {
        return distance.boundNs.value_or(smallKernelNs) < smallKernelNs ? Bottleneck::TooSmall
                                                                        : Bottleneck::Unknown;
    }
    const bool arithmeticKnown = floor->computeNs || distance.boundNs || distance.work->littleArithmetic;
    if (std::max(floor->ns, distance.boundNs.value_or(0)) < smallKernelNs) {
        return arithmeticKnown || bestNs.value_or(shortTimeNs) < shortTimeNs ? Bottleneck::TooSmall
                                                                             : Bottleneck::Unknown;
    }
    if (distance.boundShowsCompute()) {
        return Bottleneck::Compute;
    }
    return arithmeticKnown || (bestNs && *bestNs <= nearTheFloor * floor->ns) ? floor->by()
                                                                              : Bottleneck::Unknown;
}

} // namespace

Floor Floor::of(const Work& work, const GpuPeaks& peaks) {
    Floor floor{.memoryNs = work.bytes / peaks.gigabytesPerSecond,
                .roof = work.flops && work.precision ? peaks.roofFor(*work.precision) : std::nullopt};
    if (floor.roof) {
        floor.computeNs = *work.flops / (floor.roof->teraflops * 1000);
    }
    floor.ns = std::max(floor.memoryNs, floor.computeNs.value_or(0));
    return floor;
}

void Distance::judge(std::optional<double> bestNs) {
    if (floor && timeNs && *timeNs < floor->ns) {
        const bool fits = work->bytes <= peaks->cacheMebibytes.value_or(0) * 1024 * 1024;
        noFloor = fits && timeNs >= floor->computeNs ? NoFloor::BeatenFromCache : NoFloor::BeatenByItself;
        floor.reset();
        beatenBy.reset();
        work = work->basis == WorkBasis::Estimated ? std::nullopt : work;
    }
    const bool profiled = utilisation || blocks || (work && work->basis == WorkBasis::Measured);
    bottleneck = profiled ? ofLaunch(*this) : ofEstimate(*this, bestNs);
    // Counters leave out tensor cores, so a launch's floor holds only where it is what limits the launch.
    const bool floorHolds =
        floor && (profiled ? bottleneck == floor->by() && !utilisation : bottleneck != Bottleneck::Unknown);
    if (boundNs || floorHolds) {
        reachableNs = std::max({floor ? floor->ns : 0, boundNs.value_or(0), floor ? shortestKernelNs : 0});
    }
}

std::optional<double> Distance::overFloor() const {
    return floor ? quotient(timeNs, floor->ns) : std::nullopt;
}

std::optional<double> Distance::overBound() const {
    return quotient(timeNs, boundNs);
}

std::optional<double> Distance::room() const {
    const auto ratio = quotient(timeNs, reachableNs);
    return ratio ? std::optional(std::max(1.0, *ratio)) : std::nullopt;
}

std::optional<double> Distance::gigabytesPerSecond() const {
    return work ? quotient(work->bytes, timeNs) : std::nullopt;
}

std::optional<double> Distance::teraflops() const {
    return work ? quotient(quotient(work->flops, timeNs), 1000) : std::nullopt;
}

std::optional<double> Distance::shareOfPeak() const {
    return bottleneck != Bottleneck::TooSmall && !boundShowsCompute() ? quotient(1, overFloor())
                                                                      : std::nullopt;
}

bool Distance::boundShowsCompute() const {
    return floor && !floor->computeNs && !work->littleArithmetic && boundNs >= smallKernelNs &&
           boundNs > sameLimit * floor->ns;
}

} // namespace ks
