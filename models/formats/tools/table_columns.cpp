#include "models/formats/tools/table_columns.h"

#include "models/formats/tools/tool_trials.h"

#include <algorithm>

namespace ks {
namespace {

/// By its heading, or by that without its unit.
std::optional<std::size_t> placeOf(std::span<const std::string> heading, std::string_view name) {
    const auto wanted = lowered(trimmed(name));
    auto found = std::ranges::find(heading, wanted, [](const std::string& cell) { return lowered(cell); });
    if (found == heading.end()) {
        found = std::ranges::find(heading, wanted, [](const std::string& cell) {
            return lowered(ValueColumn::withUnitIn(cell).value_or(ValueColumn{0, cell}).name);
        });
    }
    return found != heading.end() ? std::optional<std::size_t>(found - heading.begin()) : std::nullopt;
}

} // namespace

std::optional<ValueUnit> ValueUnit::named(std::string_view text) {
    if (const auto factor = nsPer(text)) {
        return ValueUnit{std::string(trimmed(text)), factor};
    }
    auto plain = lowered(trimmed(text));
    for (const auto& [from, to] : {std::pair{"_", " "},
                                   {" per ", "/"},
                                   {"/second", "/s"},
                                   {"/sec", "/s"},
                                   {"b s", "b/s"},
                                   {"flops/s", "flop/s"},
                                   {"flops", "flop/s"},
                                   {"tops", "top/s"}}) {
        plain = replaced(plain, from, to);
    }
    // In a benchmark, `gbps` counts bytes. And a plain `flops` is as often a count as a rate.
    plain = plain == "gbps" ? "gb/s" : plain;
    if (!plain.ends_with("/s") || contains(plain, " ") || lowered(trimmed(text)) == "flops") {
        return std::nullopt;
    }
    for (const char* usual : {"MB/s", "GB/s", "GiB/s", "TB/s", "GFLOP/s", "TFLOP/s", "PFLOP/s", "TOP/s"}) {
        plain = lowered(usual) == plain ? usual : plain;
    }
    return ValueUnit{plain};
}

std::optional<ValueColumn> ValueColumn::withUnitIn(std::string_view heading, std::size_t place) {
    const auto column = [&](std::size_t end, std::string_view text) -> std::optional<ValueColumn> {
        const auto unit = ValueUnit::named(text);
        const auto name = trimmed(heading.substr(0, end));
        return unit ? std::optional(ValueColumn{place, std::string(name.empty() ? heading : name), *unit})
                    : std::nullopt;
    };
    if (const auto open = heading.find_last_of("([");
        open != npos && contains(")]", heading.substr(heading.size() - 1))) {
        return column(open, heading.substr(open + 1, heading.size() - open - 2));
    }
    // Alone, `S` and `NS` are more likely sizes than units.
    if (auto whole =
            heading.size() > 2 || heading == "ms" || heading == "us" ? column(0, heading) : std::nullopt) {
        return whole;
    }
    for (auto cut = heading.find_first_of(" _-"); cut != npos; cut = heading.find_first_of(" _-", cut + 1)) {
        if (auto found = column(cut, heading.substr(cut + 1))) {
            return found;
        }
    }
    return std::nullopt;
}

Result<TableColumns, std::string> columnsOf(std::span<const std::string> heading, const TableLayout& layout) {
    const auto unit = layout.unit ? ValueUnit::named(*layout.unit) : std::nullopt;
    if (layout.unit && !unit) {
        return excerpt(*layout.unit) + " is no unit of time or throughput, such as ms or GB/s";
    }
    std::array<std::vector<std::size_t>, 2> places;
    for (const auto* names : {&layout.axes, &layout.values}) {
        for (const auto& name : *names) {
            const auto place = placeOf(heading, name);
            if (!place) {
                return fmt::format("it has no column {}, only {}", excerpt(name),
                                   joined({heading.begin(), heading.end()}, ", "));
            }
            if (std::ranges::count(places[0], *place) + std::ranges::count(places[1], *place) > 0) {
                return excerpt(name) + " is named twice";
            }
            places[names == &layout.axes ? 0 : 1].push_back(*place);
        }
    }
    TableColumns columns{places[0]};
    for (std::size_t place = 0; place < heading.size(); ++place) {
        const bool named = std::ranges::count(places[1], place) > 0;
        if (!named &&
            (!layout.values.empty() || std::ranges::count(places[0], place) > 0 || heading[place].empty())) {
            continue;
        }
        if (auto column = ValueColumn::withUnitIn(heading[place], place); column || unit) {
            columns.values.push_back(column ? std::move(*column) : ValueColumn{place, heading[place], *unit});
        } else if (named) {
            return fmt::format("the heading {} has no unit. Say which it is, such as ms or GB/s",
                               excerpt(heading[place]));
        }
    }
    if (columns.values.empty()) {
        return std::string("say which columns hold the times or throughputs, and in which unit");
    }
    if (columns.axes.empty()) {
        return std::string("say which columns tell the cases apart");
    }
    // `time (ms)` and `time (GB/s)` would give two trials of one name.
    for (auto& column : columns.values) {
        const bool hasTwin = std::ranges::count(columns.values, column.name, &ValueColumn::name) > 1;
        column.name = hasTwin ? heading[column.place] : column.name;
    }
    return columns;
}

} // namespace ks
