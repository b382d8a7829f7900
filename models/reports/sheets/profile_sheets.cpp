#include "models/reports/sheets/profile_sheets.h"

#include "models/base/text.h"
#include "models/reports/display.h"
#include "models/reports/profile_text.h"

#include <algorithm>

namespace ks {
namespace {

using namespace field_types;

struct CounterRow {
    Metric counter;
    std::optional<std::string> text; ///< In place of a number.
};

/// Its label where it has one. A search may have found it by its name, so then that follows.
std::string titleOf(const Metric& counter, bool searched) {
    return counter.label.empty()                       ? counter.name.string()
           : searched && counter.label != counter.name ? fmt::format("{} ({})", counter.label, counter.name)
                                                       : counter.label.string();
}

std::optional<double> valueOf(const Metric* counter) {
    return counter != nullptr ? std::optional(counter->value) : std::nullopt;
}

std::string textOf(const Metric* counter) {
    return counter != nullptr ? counterText(*counter) : std::string(missingValue);
}

std::string changeText(const CounterChange& change) {
    if (change.first == nullptr || change.second == nullptr) {
        return std::string(missingValue);
    }
    const double difference = change.second->value - change.first->value;
    return difference == 0              ? "same"
           : change.second->unit == "%" ? fmt::format("{:+.2f} points", difference)
           : !change.ratio()            ? "from 0"
           : change.ratio() >= 10.0     ? fmt::format("{:.0f}×", *change.ratio())
                                        : fmt::format("{:+.3g}%", 100 * (*change.ratio() - 1));
}

} // namespace

Sheet countersSheet(const Launch& launch, std::string_view words) {
    std::vector<CounterRow> rows;
    for (const auto& counter : launch->metrics) {
        rows.push_back({counter});
    }
    for (const auto& [name, text] : launch->remarks->texts) {
        CounterRow& row = rows.emplace_back();
        row.counter.name = name;
        row.text = text;
    }
    std::erase_if(rows, [&](const CounterRow& row) { return !matchesWords(row.counter, words); });
    // By section, the speed of light first.
    std::ranges::stable_sort(rows, {}, [](const CounterRow& row) {
        const std::string_view label = row.counter.label;
        return std::tuple(label.empty(), !label.starts_with("GPU Speed"),
                          label.empty() ? row.counter.name.view() : label.substr(0, label.find(':')));
    });
    return SheetOf(fmt::format("Counters of trial {}, launch {}", launch.profile->id, launch.number),
                   std::move(rows))
        .add("name", "", Text, [](const CounterRow& row) { return row.counter.name; })
        .add("label", "Counter", Text, [](const CounterRow& row) { return titleOf(row.counter, false); })
        .shownAs(
            [searched = !words.empty()](const CounterRow& row) { return titleOf(row.counter, searched); })
        .add("value", "Value", Number,
             [](const CounterRow& row) { return valueOf(row.text ? nullptr : &row.counter); })
        .shownAs([](const CounterRow& row) { return row.text.value_or(counterText(row.counter)); })
        .add("unit", "", Text, [](const CounterRow& row) { return row.counter.unit; })
        .add("text", "", Text, &CounterRow::text)
        .done("", "No counter matches.");
}

Sheet counterChangesSheet(const Launch& first, const Launch& second, std::string_view words) {
    auto changes = counterChanges(*first, *second);
    std::erase_if(changes,
                  [&](const CounterChange& change) { return !matchesWords(change.either(), words); });
    const auto heading = [&](const Launch& one) {
        return first.profile->id == second.profile->id ? fmt::format("Launch {}", one.number)
                                                       : fmt::format("Trial {}", one.profile->id);
    };
    // The rows point into the launches, which these two columns keep.
    return SheetOf(
               fmt::format("Counters of {} against {}", lowered(heading(second)), lowered(heading(first))),
               std::move(changes))
        .add("name", "", Text, [](const CounterChange& change) { return change.either().name; })
        .add("label", "Counter", Text,
             [](const CounterChange& change) { return titleOf(change.either(), false); })
        .shownAs([searched = !words.empty()](const CounterChange& change) {
            return titleOf(change.either(), searched);
        })
        .add("first", heading(first), Number,
             [first](const CounterChange& change) { return valueOf(change.first); })
        .shownAs([](const CounterChange& change) { return textOf(change.first); })
        .add("second", heading(second), Number,
             [second](const CounterChange& change) { return valueOf(change.second); })
        .shownAs([](const CounterChange& change) { return textOf(change.second); })
        .add("unit", "", Text, [](const CounterChange& change) { return change.either().unit; })
        .add("ratio", "Change", Ratio, &CounterChange::ratio)
        .shownAs(changeText)
        .done("The largest changes come first. A percentage counts by its points.", "No counter matches.");
}

} // namespace ks
