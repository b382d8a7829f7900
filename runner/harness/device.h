#pragma once

#include "runner/protocol/devices.h"

#include <cstddef>
#include <memory>
#include <stdexcept>

// All that the harness asks of CUDA.
namespace ks::runner {

struct DeviceError : std::runtime_error {
    DeviceError(const std::string& message, bool memory) : std::runtime_error(message), outOfMemory(memory) {}
    bool outOfMemory;
};

/// One GPU and one stream on it. Any call may throw DeviceError.
class Device {
public:
    virtual ~Device() = default;

    /// Aligned to 256 bytes, and kept as long as the device.
    virtual std::byte* allocate(std::size_t bytes) = 0;
    virtual void* stream() = 0;

    // These are queued on the stream.
    /// Either end may be on the host, but then the gate must be open.
    virtual void copy(std::byte* to, const std::byte* from, std::size_t bytes) = 0;
    virtual void fill(std::byte* to, std::uint8_t value, std::size_t bytes) = 0;
    virtual void clearCache() = 0;
    virtual void startTimer() = 0;
    virtual void stopTimer() = 0;
    /// Holds back what is queued after it, until openGate() or for a few seconds.
    virtual void closeGate() = 0;

    virtual void openGate() noexcept = 0;
    /// For all work, on every stream.
    virtual void wait() = 0;

    // These follow wait().
    virtual bool gateTimedOut() = 0;
    virtual double elapsedNs() = 0;
};

class Platform {
public:
    virtual ~Platform() = default;
    virtual std::string timer() const = 0;
    /// Creates no context, so it takes nothing from the processes that measure.
    virtual DeviceList devices() = 0;
    virtual std::unique_ptr<Device> open(std::int64_t index) = 0;
};

} // namespace ks::runner
