#include "runner/harness/sampling.h"

#include "models/base/statistics.h"
#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace ks::runner {
namespace {

/// A sample is throttled under this share of the highest clock seen, which is NVBench's threshold.
constexpr double steadyShare = 0.75;

/// Opens the gate on every path, or the stream would stay blocked.
class ClosedGate {
public:
    explicit ClosedGate(Device& device) : device_(device) { device.closeGate(); }
    ClosedGate(const ClosedGate&) = delete;
    ClosedGate& operator=(const ClosedGate&) = delete;
    ~ClosedGate() { device_.openGate(); }

private:
    Device& device_;
};

double leastSteadyMhz(std::span<const Sample> taken) {
    return taken.empty() ? 0 : steadyShare * std::ranges::max(taken, {}, &Sample::clockMhz).clockMhz;
}

std::size_t countSteady(std::span<const Sample> taken) {
    const double least = leastSteadyMhz(taken);
    return static_cast<std::size_t>(
        std::ranges::count_if(taken, [least](const Sample& one) { return one.clockMhz >= least; }));
}

} // namespace

Samples steadyAmong(std::span<const Sample> taken, std::size_t wanted) {
    const double least = leastSteadyMhz(taken);
    const std::size_t steady = countSteady(taken);
    const bool drops = 2 * steady >= wanted;
    Samples samples;
    std::vector<double> clocks;
    for (const auto& one : taken) {
        if (samples.ns.size() < wanted && (one.clockMhz >= least || !drops)) {
            samples.ns.push_back(one.ns);
            clocks.push_back(one.clockMhz);
        }
    }
    if (least > 0) {
        samples.clocks.smMhz = std::llround(quantile(clocks, 0.5));
    }
    if (!drops) {
        samples.clocks.throttling = fmt::format("a clock under {:.0f} MHz in most samples", least);
    } else if (steady < taken.size()) {
        samples.warnings.push_back(
            fmt::format("dropped {} with a clock under {:.0f} MHz",
                        counted(static_cast<std::int64_t>(taken.size() - steady), "sample"), least));
    }
    return samples;
}

// This is the leaderboard's procedure. The wait keeps the staging apart from the call's own activities.
void Sampler::runUntimed() {
    const Addresses addresses = memory_.stage(CaseMemory::Outputs::Zeroed);
    device_.wait();
    device_.resetPersistingLines();
    device_.clearCache();
    call_(addresses);
    device_.readClock();
    device_.wait();
}

// Events time only their own stream, so the staging is behind the gate too. Work that escapes to another
// stream then runs on inputs that aren't there yet, and fails its check instead of being timed at nothing.
void Sampler::runBehindGate(const std::function<void()>& then) {
    device_.resetPersistingLines();
    {
        std::optional<ClosedGate> gate;
        if (gated_) {
            gate.emplace(device_);
        }
        const Addresses addresses = memory_.stage(CaseMemory::Outputs::Zeroed);
        device_.clearCache();
        device_.startTimer();
        call_(addresses);
        device_.stopTimer();
        then();
    }
    device_.wait();
}

std::optional<Sample> Sampler::takeOne() {
    if (timer_ == Timer::Events) {
        runBehindGate([this] { device_.readClock(); });
        return gated_ && device_.gateTimedOut()
                   ? std::nullopt
                   : std::optional(Sample{device_.elapsedNs(), device_.clockMhz()});
    }
    runUntimed();
    const TracedCall call = callAmong(device_.takeActivities());
    if (call.launches.empty() && !launches_.empty()) {
        throw TracingError("CUPTI recorded no kernel in one call, and some in another");
    }
    launchesVary_ = launchesVary_ || call.launches != launches_;
    return Sample{call.ns, device_.clockMhz()};
}

Samples Sampler::take(const Measuring& measuring) {
    // With the gate open, as the first calls may load code, which waits for the device.
    for (std::int64_t i = 0; i < measuring.warmups; ++i) {
        runUntimed();
    }
    if (timer_ == Timer::Cupti) {
        runUntimed();
        launches_ = callAmong(device_.takeActivities()).launches;
    }
    const auto wanted = static_cast<std::size_t>(measuring.samples);
    std::vector<Sample> taken;
    while (taken.size() < wanted || (countSteady(taken) < wanted && taken.size() < 2 * wanted)) {
        if (const auto sample = takeOne()) {
            taken.push_back(*sample);
        } else {
            gated_ = false;
            taken.clear();
        }
    }
    Samples samples = steadyAmong(taken, wanted);
    if (!gated_) {
        samples.warnings.emplace_back(
            "ks_run waits for the device, so these times include its launch delay and its time on the host");
    }
    if (launchesVary_) {
        samples.warnings.emplace_back("its launches differ from call to call, which the leaderboard refuses");
    }
    return samples;
}

void Sampler::compareAsTimed() {
    if (timer_ == Timer::Cupti) {
        memory_.compare();
        return;
    }
    runBehindGate([this] {
        memory_.compare();
        // Lets work on another stream get ahead.
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    });
}

} // namespace ks::runner
