#include "models/reports/profile_text.h"

#include "models/base/text.h"
#include "models/reports/display.h"
#include "models/trials/tools.h"

#include <cmath>

namespace ks {
namespace {

std::string textOf(const TrialCase& launch, std::string_view parameter) {
    const Parameter* found = parameterNamed(launch.parameters, parameter);
    return found != nullptr ? found->valueText() : "";
}

std::string figureText(const TrialCase& launch, const Quantity& counter) {
    const bool isTime = counter.name == counters::duration.name;
    const auto value = isTime ? launch.timeNs() : launch.valueOf(counter);
    return !value                ? std::string(missingValue)
           : isTime              ? formatDuration(*value)
           : counter.unit == "%" ? fmt::format("{:.1f}%", *value)
                                 : fmt::format("{:g}", *value);
}

} // namespace

std::string launchLabel(const Launch& launch) {
    const auto grid = textOf(*launch, "grid");
    return joined({fmt::format("Launch {}: {}", launch.number, textOf(*launch, parameters::kernel)),
                   grid.empty() ? "" : fmt::format("{} blocks of {}", grid, textOf(*launch, "block")),
                   launch->timeNs() ? formatDuration(*launch->timeNs()) : "untimed"});
}

std::vector<LeadingFigure> leadingFigures(const TrialCase& launch, const TrialCase* earlier) {
    using namespace counters;
    std::vector<LeadingFigure> figures;
    for (const auto& counter : {duration, compute, memory, occupancy, theoreticalOccupancy, registers}) {
        const auto now = figureText(launch, counter);
        const auto before = earlier != nullptr ? figureText(*earlier, counter) : now;
        const bool isThroughput = counter.name == compute.name || counter.name == memory.name;
        if (now != missingValue || before != missingValue) {
            figures.push_back({std::string(counter.label) + (isThroughput ? " throughput" : ""),
                               before == now ? now : fmt::format("{} → {}", before, now)});
        }
    }
    return figures;
}

std::string adviceHeading(const Advice& advice) {
    if (advice.gainPercent) {
        return fmt::format("Estimated {}gain {:.1f}%: {}", advice.gainIsLocal ? "local " : "",
                           *advice.gainPercent, advice.rule);
    }
    constexpr std::array kinds{"Note", "Warning", "No estimate", "Error"};
    return fmt::format("{}: {}", kinds.at(static_cast<std::size_t>(advice.kind)), advice.rule);
}

std::string counterText(const Metric& counter) {
    const std::string_view unit = counter.unit;
    const double size = std::abs(counter.value);
    if (unit == "ns") {
        return formatDuration(counter.value);
    }
    if ((unit == "byte" || unit == "byte/s" || unit == "hz") && size >= 1e6 && size < 1e15) {
        const int step = static_cast<int>(std::log10(size)) / 3;
        return fmt::format("{:.2f} {}{}", counter.value / std::pow(1000, step), " kMGTP"[step],
                           replaced(replaced(unit, "byte", "B"), "hz", "Hz"));
    }
    const bool isWhole = size < 1e15 && (size >= 1000 || counter.value == std::trunc(counter.value));
    const auto number = isWhole                      ? groupedDigits(std::llround(counter.value))
                        : size >= 0.1 && size < 1000 ? fmt::format("{:.2f}", counter.value)
                                                     : fmt::format("{:.2g}", counter.value);
    return joined({number, std::string(unit)}, unit == "%" ? "" : " ");
}

} // namespace ks
