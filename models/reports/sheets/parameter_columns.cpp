#include "models/reports/sheets/parameter_columns.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {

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
        }
    }
    if (!columns.empty() && columns.size() <= mostColumns) {
        sheet.columns.front().heading.clear();
        sheet.columns.insert(sheet.columns.begin(), columns.begin(), columns.end());
    }
}

} // namespace ks
