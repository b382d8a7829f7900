#include "models/records/case_list.h"

#include "models/records/text.h"

#include <algorithm>

namespace ks {
namespace {

Axes unpacked(std::span<const std::string_view> names, std::string_view line) {
    Axes axes;
    axes.reserve(names.size());
    for (const auto name : names) {
        const auto cell = line.substr(0, line.find(','));
        if (const auto value = parseInteger(cell)) {
            axes.push_back({std::string(name), *value});
        }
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
            values.append(static_cast<std::size_t>(own - column), ',').append(std::to_string(axis.value));
            column = own;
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
