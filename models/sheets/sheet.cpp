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
    std::vector<std::pair<FieldValue, std::size_t>> keyed;
    keyed.reserve(items.size());
    for (const auto item : items) {
        FieldValue key = column.value(item);
        if (auto* text = std::get_if<std::string>(&key); text != nullptr && column.type == FieldType::Text) {
            *text = naturalKey(*text);
        }
        keyed.emplace_back(std::move(key), item);
    }
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        if (a.first.index() != b.first.index()) {
            return a.first.index() > b.first.index();
        }
        return descending ? b.first < a.first : a.first < b.first;
    });
    std::ranges::transform(keyed, items.begin(), [](const auto& entry) { return entry.second; });
}

} // namespace ks
