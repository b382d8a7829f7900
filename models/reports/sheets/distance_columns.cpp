#include "models/reports/sheets/distance_columns.h"

#include "models/base/text.h"
#include "models/reports/display.h"
#include "models/reports/distance_text.h"

#include <cmath>

namespace ks {
namespace {

using namespace field_types;

struct Figure {
    const char* name;
    const char* heading;
    FieldType type;
    const char* help;
    std::optional<double> (*get)(const Distance&);
    std::string (*format)(double) = nullptr;
};

std::string plainAmount(double value) {
    return value >= 1000 ? groupedDigits(std::llround(value)) : formatAmount(value, "");
}

/// By DistanceColumn, up to the last, which is no number.
constexpr auto figures = std::to_array<Figure>({
    {"bytes", "Bytes", Number, "Each input and output once, unless its tool counts them",
     [](const Distance& d) { return d.work ? std::optional(d.work->bytes) : std::nullopt; }, formatBytes},
    {"flops", "FLOPs", Number, "By a formula, unless its tool counts them",
     [](const Distance& d) { return d.work ? d.work->flops : std::nullopt; }, formatFlops},
    {"floorNs", "Floor", Nanoseconds,
     "Our estimate: the time that its bytes or its FLOPs need at the GPU's peaks",
     [](const Distance& d) { return d.floor ? std::optional(d.floor->ns) : std::nullopt; }},
    {"boundNs", "Bound", Nanoseconds, "The leaderboard's official bound, which scores 1",
     [](const Distance& d) { return d.boundNs; }},
    {"overBound", "÷ bound", Ratio, "The time divided by the official bound",
     [](const Distance& d) { return d.overBound(); }},
    {"overFloor", "÷ floor", Ratio,
     "The time divided by our estimated floor. Without FLOPs, that counts only the bytes",
     [](const Distance& d) { return d.overFloor(); }},
    {"gigabytesPerSecond", "GB/s", Number, "Its bytes divided by its time",
     [](const Distance& d) { return d.gigabytesPerSecond(); }, plainAmount},
    {"teraflops", "TFLOP/s", Number, "Its FLOPs divided by its time",
     [](const Distance& d) { return d.teraflops(); }, plainAmount},
    {"shareOfPeak", "Of peak", Number, "Of the peak that sets its floor. A case that is too small has none",
     [](const Distance& d) { return d.shareOfPeak(); }, formatShare},
});

using DistanceAt = std::function<const Distance&(std::size_t item)>;

SheetColumn columnOf(DistanceColumn which, const DistanceAt& at) {
    if (which == DistanceColumn::LimitedBy) {
        return {"limitedBy",
                "Limited by",
                Text,
                "Memory, compute, or too small to fill the GPU",
                [at](std::size_t item) { return fieldValue(at(item).bottleneck); },
                [at](std::size_t item) {
                    const bool withheld = !at(item).floor && at(item).noFloor >= NoFloor::BeatenByRun;
                    return withheld && at(item).bottleneck == Bottleneck::Unknown
                               ? "withheld"
                               : briefBottleneck(at(item).bottleneck);
                }};
    }
    const Figure& figure = figures.at(static_cast<std::size_t>(which));
    SheetColumn column{figure.name, figure.heading, figure.type, figure.help,
                       [at, &figure](std::size_t item) { return fieldValue(figure.get(at(item))); }};
    if (figure.format != nullptr) {
        column.text = [at, &figure](std::size_t item) {
            const auto value = figure.get(at(item));
            return value ? figure.format(*value) : std::string(missingValue);
        };
    }
    return column;
}

} // namespace

AddColumns distanceColumns(std::vector<DistanceColumn> which, DistanceAt at) {
    return [which = std::move(which), at = std::move(at)](Sheet& sheet) {
        for (const auto column : which) {
            sheet.columns.push_back(columnOf(column, at));
        }
    };
}

} // namespace ks
