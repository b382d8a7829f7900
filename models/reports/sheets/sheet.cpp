#include "models/reports/sheets/sheet.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/sheets/number_sort.h"

#include <algorithm>

namespace ks {

namespace {

/// Loads the runs of later rows into the processor's cache. Cache misses would take most of a sort's time.
void prefetch(const Sheet& sheet, std::size_t place) {
    if (place + 16 >= sheet.items.size()) {
        return;
    }
    __builtin_prefetch(sheet.runOf(sheet.items[place + 16]));
    if (const Run* run = sheet.runOf(sheet.items[place + 8])) {
        __builtin_prefetch(&run->record->observedAt);
        __builtin_prefetch(&run->record->confidence95Ns);
    }
}

} // namespace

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
    std::vector<NumberedItem> numbers;
    std::vector<std::pair<std::string, std::size_t>> texts;
    std::vector<std::size_t> missing;
    numbers.reserve(column.numeric() ? items.size() : 0);
    for (std::size_t place = 0; place < items.size(); ++place) {
        prefetch(*this, place);
        const auto item = items[place];
        FieldValue value = !column.sorts || column.sorts(item) ? column.value(item) : FieldValue();
        const auto* flag = std::get_if<bool>(&value);
        if (auto* text = std::get_if<std::string>(&value)) {
            texts.emplace_back(column.type == FieldType::Text ? naturalKey(*text) : std::move(*text), item);
        } else if (const auto number = flag != nullptr ? std::optional(*flag ? 1.0 : 0.0) : numberOf(value)) {
            numbers.emplace_back(descending ? -*number : *number, item);
        } else {
            missing.push_back(item);
        }
    }
    sortByNumber(numbers);
    std::ranges::stable_sort(texts, [&](const auto& a, const auto& b) {
        return descending ? b.first < a.first : a.first < b.first;
    });

    auto next = std::ranges::transform(numbers, items.begin(), &NumberedItem::item).out;
    next = std::ranges::transform(texts, next, [](const auto& keyed) { return keyed.second; }).out;
    std::ranges::copy(missing, next);
}

void Sheet::hideEmptyColumns() {
    for (auto& column : columns) {
        if (!column.heading.empty() &&
            std::ranges::all_of(items, [&](std::size_t item) { return column.value(item).index() == 0; })) {
            column.heading.clear();
        }
    }
    emptyColumnsHidden = true;
}

void Sheet::unsort() {
    std::vector<char> present(items.empty() ? 0 : std::ranges::max(items) + 1);
    for (const auto item : items) {
        present[item] = 1;
    }
    auto next = items.begin();
    for (std::size_t item = 0; item < present.size(); ++item) {
        if (present[item] != 0) {
            *next++ = item;
        }
    }
}

} // namespace ks
