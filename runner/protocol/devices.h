#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ks::runner {

struct DeviceInfo {
    std::int64_t index = 0;
    std::string name;
    std::optional<std::string> architecture; ///< `sm_100`
    std::optional<std::string> pciBusId;
    std::optional<std::int64_t> memoryBytes;
    std::optional<std::string> driver;
    std::optional<std::int64_t> maxClockMhz;

    /// "NVIDIA B200 · sm_100 · 178 GiB"
    std::string label() const;
};

struct DeviceList {
    std::vector<DeviceInfo> devices;
    std::optional<std::string> reason; ///< Why there are none, and what to do.
};

struct Clocks {
    std::optional<std::int64_t> smMhz;
    std::optional<std::int64_t> memoryMhz;
    std::optional<std::string> throttling; ///< What holds them down.
};

struct SmiReading {
    DeviceInfo device;
    Clocks clocks;
};

/// The nvidia-smi command that prints a line for each GPU, from its index to its UUID. It only reads.
std::vector<std::string> smiQuery();
std::optional<SmiReading> parseSmiLine(std::string_view line);
std::optional<SmiReading> askSmi(const DeviceInfo& device);

} // namespace ks::runner
