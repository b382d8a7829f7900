#include "models/catalog/records/case_list.h"

#include "models/base/text.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace ks {
namespace {

Axes unpacked(std::span<const std::string_view> names, std::string_view line) {
    Axes axes;
    axes.reserve(static_cast<std::size_t>(std::ranges::count(line, ',')) + 1);
    while (!line.empty()) {
        const auto cell = line.substr(0, line.find(','));
        const auto colon = cell.find(':');
        const auto skipped = colon != std::string_view::npos ? parseInteger(cell.substr(0, colon)) : 0;
        const auto value = parseInteger(cell.substr(colon + 1));
        if (!value || !skipped || static_cast<std::size_t>(*skipped) >= names.size()) {
            break;
        }
        names = names.subspan(static_cast<std::size_t>(*skipped));
        axes.push_back({std::string(names.front()), *value});
        names = names.subspan(1);
        line.remove_prefix(std::min(line.size(), cell.size() + 1));
    }
    return axes;
}

} // namespace

CaseList CaseList::of(std::span<const Axes> cases) {
    std::vector<std::string_view> names;
    for (const auto& axes : cases) {
        for (const auto& axis : axes) {
            names.emplace_back(axis.name);
        }
    }
    if (cases.size() > 1) {
        std::ranges::sort(names);
        names.erase(std::unique(names.begin(), names.end()), names.end());
    }

    std::string values;
    for (const auto& axes : cases) {
        values.append(&axes == cases.data() ? 0 : 1, '\n');
        auto column = names.begin();
        for (const auto& axis : axes) {
            const auto own = std::ranges::lower_bound(column, names.end(), axis.name);
            values.append(&axis == axes.data() ? "" : ",")
                .append(own != column ? std::to_string(own - column) + ':' : "")
                .append(std::to_string(axis.value));
            column = own + 1;
        }
    }
    return {fmt::to_string(fmt::join(names, ",")), values};
}

std::size_t CaseList::size() const {
    return static_cast<std::size_t>(std::ranges::count(values.view(), '\n')) + 1;
}

Axes CaseList::at(std::size_t place) const {
    return unpacked(split(names, ","), split(values, "\n").at(place));
}

std::vector<Axes> CaseList::all() const {
    const auto columns = split(names, ",");
    std::vector<Axes> cases;
    for (const auto line : split(values, "\n")) {
        cases.push_back(unpacked(columns, line));
    }
    return cases;
}

} // namespace ks
