#include "models/reports/sheets/parameter_columns.h"

#include "models/base/text.h"
#include "models/reports/display.h"
#include "models/trials/tools.h"

#include <algorithm>

namespace ks {
namespace {

/// A template's name can fill several lines, and would push the times out of sight.
std::string shortened(std::string_view kernel) {
    constexpr std::size_t longest = 64;
    auto rest = kernel;
    for (std::size_t count = 0; count < longest && !rest.empty(); ++count) {
        takeCodePoint(rest);
    }
    return std::string(kernel.substr(0, kernel.size() - rest.size())) + (rest.empty() ? "" : "…");
}

} // namespace

void spreadParameters(Sheet& sheet, const std::function<const Parameters&(std::size_t item)>& parametersAt) {
    using enum FieldType;
    constexpr std::size_t mostColumns = 4;
    if (sheet.items.empty()) {
        return;
    }
    std::vector<SheetColumn> columns;
    for (const auto& parameter : parametersAt(sheet.items.front())) {
        const auto valueAt = [parametersAt, name = lowered(parameter.name)](std::size_t item) {
            const Parameters& all = parametersAt(item);
            const auto found =
                std::ranges::find(all, name, [](const Parameter& one) { return lowered(one.name); });
            return found == all.end()
                       ? FieldValue()
                       : std::visit([](const auto& value) { return FieldValue(value); }, found->value);
        };
        const auto first = valueAt(sheet.items.front());
        if (std::ranges::any_of(sheet.items, [&](std::size_t item) { return valueAt(item) != first; })) {
            const bool anyReal = std::ranges::any_of(
                sheet.items, [&](std::size_t item) { return std::holds_alternative<double>(valueAt(item)); });
            columns.push_back({.heading = parameter.name,
                               .type = anyReal           ? Number
                                       : numberOf(first) ? Count
                                                         : Text,
                               .value = valueAt});
            if (parameter.name == parameters::kernel) {
                columns.back().text = [valueAt](std::size_t item) {
                    return shortened(displayText(valueAt(item), Text));
                };
            }
        }
    }
    if (!columns.empty() && columns.size() <= mostColumns) {
        sheet.columns.front().heading.clear();
        sheet.columns.insert(sheet.columns.begin(), columns.begin(), columns.end());
    }
}

} // namespace ks
