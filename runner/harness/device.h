#pragma once

#include "runner/harness/activities.h"
#include "runner/harness/filling.h"
#include "runner/harness/tally.h"
#include "runner/protocol/devices.h"

#include <memory>

// All that the harness asks of CUDA.
namespace ks::runner {

struct DeviceError : std::runtime_error {
    enum class Cause { Other, OutOfMemory, Watchdog };

    DeviceError(const std::string& message, Cause why) : std::runtime_error(message), cause(why) {}
    Cause cause;
};

/// One GPU and one stream on it. Any call may throw DeviceError.
class Device {
public:
    virtual ~Device() = default;

    /// Aligned to 256 bytes, and kept as long as the device.
    virtual std::byte* allocate(std::size_t bytes) = 0;
    virtual void* stream() = 0;
    /// How many threads share a filling or a comparison.
    virtual std::size_t workers() const = 0;

    // These are queued on the stream.
    /// Either end may be on the host, but then the gate must be open.
    virtual void copy(std::byte* to, const std::byte* from, std::size_t bytes) = 0;
    virtual void fill(std::byte* to, std::uint8_t value, std::size_t bytes) = 0;
    virtual void generate(const Filling& filling) = 0;
    /// Writes a tally for each worker, on the device.
    virtual void compare(const Comparing& comparing, Tally* tallies) = 0;
    /// With the kernel that callAmong() looks for.
    virtual void clearCache() = 0;
    virtual void readClock() = 0;
    virtual void startTimer() = 0;
    virtual void stopTimer() = 0;

    /// Holds back what is queued after it, until openGate() or for a few seconds.
    virtual void closeGate() = 0;
    virtual void openGate() noexcept = 0;

    /// For all work, on every stream.
    virtual void wait() = 0;

    // These follow wait().
    /// Lets go of the L2 lines that a kernel has asked to persist, which clearing would not evict.
    virtual void resetPersistingLines() = 0;
    virtual bool gateTimedOut() = 0;
    virtual double elapsedNs() = 0;
    virtual double clockMhz() = 0;
    /// Marks what a profiler is to see.
    virtual void setProfiling(bool on) = 0;
    /// These two may throw TracingError.
    virtual void startTracing() = 0;
    virtual std::vector<Activity> takeActivities() = 0;
};

class Platform {
public:
    virtual ~Platform() = default;

    /// Creates no context, so it takes nothing from the processes that measure.
    virtual DeviceList devices() = 0;
    virtual std::unique_ptr<Device> open(std::int64_t index) = 0;
};

} // namespace ks::runner
