#include "models/sheets/sheet.h"

#include "models/analysis/names.h"
#include "models/records/text.h"

#include <algorithm>

namespace ks {

std::string SheetColumn::shown(std::size_t item) const {
    return text ? text(item) : displayText(value(item), type);
}

bool SheetColumn::numeric() const {
    using enum FieldType;
    return type != Text && type != Hash && type != Flag && type != Date;
}

std::vector<const Source*> Sheet::sourcesOf(std::size_t item) const {
    if (sources) {
        return sources(item);
    }
    const Run* subject = runOf(item);
    return subject != nullptr && subject->source != nullptr ? std::vector{subject->source}
                                                            : std::vector<const Source*>();
}

const SheetColumn* Sheet::find(std::string_view name) const {
    const auto folded = lowered(name);
    const auto found = std::ranges::find_if(columns, [&](const SheetColumn& column) {
        return !folded.empty() && (lowered(column.name) == folded || lowered(column.heading) == folded);
    });
    return found != columns.end() ? &*found : nullptr;
}

void Sheet::sortBy(const SheetColumn& column, bool descending) {
    // Plain keys sort several times quicker than variants.
    std::vector<std::pair<double, std::size_t>> numbers;
    std::vector<std::pair<std::string, std::size_t>> texts;
    std::vector<std::size_t> missing;
    for (std::size_t place = 0; place < items.size(); ++place) {
        FieldValue value = column.value(items[place]);
        const auto* flag = std::get_if<bool>(&value);
        if (auto* text = std::get_if<std::string>(&value)) {
            texts.emplace_back(column.type == FieldType::Text ? naturalKey(*text) : std::move(*text), place);
        } else if (const auto number = flag != nullptr ? std::optional(*flag ? 1.0 : 0.0) : numberOf(value)) {
            numbers.emplace_back(descending ? -*number : *number, place);
        } else {
            missing.push_back(items[place]);
        }
    }
    std::ranges::stable_sort(numbers, [](const auto& a, const auto& b) { return a.first < b.first; });
    std::ranges::stable_sort(texts, [&](const auto& a, const auto& b) {
        return descending ? b.first < a.first : a.first < b.first;
    });

    std::vector<std::size_t> sorted;
    sorted.reserve(items.size());
    const auto itemOf = [&](const auto& keyed) { return items[keyed.second]; };
    std::ranges::transform(numbers, std::back_inserter(sorted), itemOf);
    std::ranges::transform(texts, std::back_inserter(sorted), itemOf);
    sorted.insert(sorted.end(), missing.begin(), missing.end());
    items = std::move(sorted);
}

} // namespace ks
