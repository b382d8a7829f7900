#pragma once

#include "runner/harness/case_memory.h"
#include "runner/protocol/results.h"

#include <functional>

namespace ks::runner {

struct Sample {
    double ns = 0;
    double clockMhz = 0; ///< The SM's, just after it.
};

struct Samples {
    std::vector<double> ns;
    Clocks clocks; ///< Without the memory's.
    std::vector<std::string> warnings;
};

/// At most `wanted` of them, without those that were throttled, unless that leaves under half.
Samples steadyAmong(std::span<const Sample> taken, std::size_t wanted);

/// Times a kernel that has passed its checks.
class Sampler {
public:
    using Call = std::function<void(const Addresses&)>;

    Sampler(Device& device, CaseMemory& memory, Timer timer, Call call)
        : device_(device), memory_(memory), timer_(timer), call_(std::move(call)) {}

    /// The most calls that take() and compareAsTimed() make.
    static std::int64_t mostCalls(const Measuring& measuring) {
        return measuring.warmups + 2 * measuring.samples + 3;
    }

    Samples take(const Measuring& measuring);
    /// Queues a comparison of as much of the output as the timer waited for.
    void compareAsTimed();
    /// The same work as a sample's.
    void runUntimed();

private:
    void runBehindGate(const std::function<void()>& then);
    /// Empty if the gate didn't hold.
    std::optional<Sample> takeOne();

    Device& device_;
    CaseMemory& memory_;
    Timer timer_;
    Call call_;
    bool gated_ = true;
    std::vector<std::string> launches_; ///< Those that the first traced call made.
    bool launchesVary_ = false;
};

} // namespace ks::runner
