#include "runner/protocol/devices.h"

#include "models/base/text.h"
#include "runner/system/process.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace ks::runner {
namespace {

/// From NVML's mask of reasons. Idling and clocks set on purpose are not throttling.
std::optional<std::string> throttlingOf(std::string_view hex) {
    constexpr std::array<std::pair<std::uint64_t, std::string_view>, 4> reasons{
        {{0x04, "power cap"}, {0x08, "hardware slowdown"}, {0x60, "temperature"}, {0x80, "power brake"}}};
    std::uint64_t mask = 0;
    if (hex.starts_with("0x")) {
        std::from_chars(hex.data() + 2, hex.data() + hex.size(), mask, 16);
    }
    std::vector<std::string> names;
    for (const auto& [bits, name] : reasons) {
        if ((mask & bits) != 0) {
            names.emplace_back(name);
        }
    }
    return names.empty() ? std::nullopt : std::optional(joined(names, ", "));
}

} // namespace

std::string DeviceInfo::label() const {
    return joined(
        {name, architecture.value_or(""), memoryBytes ? fmt::format("{} GiB", *memoryBytes >> 30U) : ""});
}

std::vector<std::string> smiQuery() {
    return {
        "nvidia-smi", "--format=csv,noheader,nounits",
        "--query-gpu=index,name,compute_cap,pci.bus_id,memory.total,driver_version,clocks.max.sm,clocks.sm,"
        "clocks.mem,clocks_throttle_reasons.active,uuid"};
}

std::optional<SmiReading> parseSmiLine(std::string_view line) {
    const auto cells = split(line, ", ");
    if (cells.size() < 10 || !parseInteger(cells[0])) {
        return std::nullopt;
    }
    // What a card doesn't report reads [N/A] or [Not Supported].
    const auto text = [&](std::size_t i) {
        return cells[i].starts_with('[') ? std::nullopt : std::optional<std::string>(cells[i]);
    };
    SmiReading reading{{.index = *parseInteger(cells[0]),
                        .name = std::string(cells[1]),
                        .pciBusId = text(3),
                        .driver = text(5),
                        .maxClockMhz = parseInteger(cells[6])},
                       {parseInteger(cells[7]), parseInteger(cells[8]), throttlingOf(cells[9])}};
    if (text(2)) {
        reading.device.architecture = "sm_" + replaced(cells[2], ".", "");
    }
    if (const auto mebibytes = parseInteger(cells[4])) {
        reading.device.memoryBytes = *mebibytes << 20U;
    }
    return reading;
}

std::optional<SmiReading> askSmi(const DeviceInfo& device) {
    if (!device.pciBusId) {
        return std::nullopt;
    }
    auto command = smiQuery();
    command.push_back("--id=" + *device.pciBusId);
    const auto lines = outputOf(std::move(command));
    return lines && !lines->empty() ? parseSmiLine(lines->front()) : std::nullopt;
}

} // namespace ks::runner
