#include "models/reports/sheets/comparison_sheets.h"

#include "models/base/text.h"
#include "models/reports/display.h"
#include "models/reports/sheets/parameter_columns.h"
#include "models/reports/trial_comparison_text.h"
#include "models/reports/trial_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using namespace field_types;

std::optional<double> throughputOf(const TrialCase* item) {
    const Metric* throughput = item != nullptr ? item->throughput() : nullptr;
    return throughput != nullptr ? std::optional(throughput->value) : std::nullopt;
}

/// A column without a time would be hidden, so that of the throughputs takes over its heading and wording.
void showThroughputs(Sheet& sheet) {
    for (const std::string side : {"first", "second"}) {
        auto& times = *std::ranges::find(sheet.columns, side + "Ns", &SheetColumn::name);
        auto& throughputs = *std::ranges::find(sheet.columns, side + "Throughput", &SheetColumn::name);
        if (std::ranges::none_of(sheet.items,
                                 [&](std::size_t item) { return numberOf(times.value(item)).has_value(); })) {
            throughputs.heading = std::exchange(times.heading, "");
            throughputs.text = times.text;
            std::swap(times, throughputs);
        }
    }
}

std::optional<double> endOf(const CaseChange& item, double Interval::*end) {
    return item.interval ? std::optional(*item.interval.*end) : std::nullopt;
}

} // namespace

Sheet trialComparisonSheet(const TrialComparison& comparison) {
    const auto owner = std::make_shared<const TrialComparison>(comparison);
    const auto heading = [](const ListedTrialPtr& trial) { return fmt::format("Trial {}", trial->id); };
    const auto repeats = [owner](const CaseChange& item) { return owner->repeatsNeeded(item); };
    auto sheet =
        SheetOf(fmt::format("Trial {} against trial {}", comparison.second->id, comparison.first->id),
                comparison.cases)
            .add("case", "Case", Text,
                 [owner](const CaseChange& item) { return describeParameters(owner->parametersOf(item)); })
            .add(
                "firstNs", heading(comparison.first), Nanoseconds,
                [owner](const CaseChange& item) { return timeOf(owner->inFirst(item)); },
                comparison.first->title())
            .shownAs([owner](const CaseChange& item) { return measureText(owner->inFirst(item)); })
            .add(
                "secondNs", heading(comparison.second), Nanoseconds,
                [owner](const CaseChange& item) { return timeOf(owner->inSecond(item)); },
                comparison.second->title())
            .shownAs([owner](const CaseChange& item) { return measureText(owner->inSecond(item)); })
            .add("ratio", "Ratio", Ratio, &CaseChange::ratio,
                 "The second time ÷ the first, or the first throughput ÷ the second: below 1 is less time")
            .add(
                "", "Interval", Ratio, [](const CaseChange& item) { return endOf(item, &Interval::low); },
                "Where the ratio lies, given the noise. All of these hold together 39 times in 40")
            .shownAs([](const CaseChange& item) {
                return item.interval ? intervalText(*item.interval) : std::string(missingValue);
            })
            .add("verdict", "Verdict", Text, &CaseChange::verdict,
                 "Faster or slower only where both have repeats, the interval leaves out 1, and the shift is "
                 "1% or more")
            .shownAs([owner](const CaseChange& item) { return verdictText(*owner, item); })
            .add("comparable", "", Flag, [owner](const CaseChange&) { return owner->differs.empty(); })
            .add("ratioLow", "", Ratio, [](const CaseChange& item) { return endOf(item, &Interval::low); })
            .add("ratioHigh", "", Ratio, [](const CaseChange& item) { return endOf(item, &Interval::high); })
            .add("repeatsNeeded", "To decide", Count, repeats,
                 "An estimate of the repeats that both trials need, if the shift is real. Where neither has "
                 "any, 1% noise is assumed")
            .shownAs([repeats](const CaseChange& item) {
                const auto count = repeats(item);
                return count ? "≈ " + counted(*count, "repeat") : std::string(missingValue);
            })
            .add("firstThroughput", "", Number,
                 [owner](const CaseChange& item) { return throughputOf(owner->inFirst(item)); })
            .add("secondThroughput", "", Number,
                 [owner](const CaseChange& item) { return throughputOf(owner->inSecond(item)); })
            .done(summaryOf(comparison));
    if (!comparison.first->throughputUnit.isNull() || !comparison.second->throughputUnit.isNull()) {
        showThroughputs(sheet);
    }
    spreadParameters(sheet, [owner](std::size_t item) -> const Parameters& {
        return owner->parametersOf(owner->cases.at(item));
    });
    sheet.hideEmptyColumns();
    return sheet;
}

Sheet gateSheet(const TrialComparison& comparison, const GateResult& result) {
    Sheet sheet = trialComparisonSheet(comparison);
    for (auto& column : sheet.columns) {
        column.heading = column.heading.empty()                                       ? ""
                         : column.name.starts_with("first")                           ? "Old"
                         : column.name.starts_with("second")                          ? "New"
                         : column.name == "verdict" || column.name == "repeatsNeeded" ? ""
                                                                                      : column.heading;
    }
    const auto findings = std::make_shared<const std::vector<Finding>>(result.cases);
    sheet.columns.push_back(
        {.name = "result",
         .heading = "Result",
         .value = [findings](std::size_t item) { return fieldValue(findings->at(item)); },
         .text = [findings](std::size_t item) { return replaced(nameOf(findings->at(item)), "_", " "); }});
    std::ranges::stable_sort(sheet.items, {}, [&](std::size_t item) { return findings->at(item); });
    sheet.note.clear();
    return sheet;
}

std::string headlineOf(const Lineup& lineup) {
    std::vector<std::string> sentences;
    if (const auto& combined = lineup.combined; combined && combined->cost()) {
        const Assessment* fastest = nullptr;
        for (std::size_t i = 0; i < lineup.trials.size(); ++i) {
            const bool timedAll = std::ranges::all_of(
                lineup.rows, [&](const LineupRow& row) { return row.costs[i] || !row.costs[*row.best]; });
            if (timedAll && !lineup.excluded[i] &&
                (fastest == nullptr || lineup.trials[i]->cost() < fastest->cost())) {
                fastest = lineup.trials[i].get();
            }
        }
        sentences.push_back(
            "Estimate, with the best of each case: " +
            joined({figuresLine(*combined),
                    fastest != nullptr
                        ? fmt::format("{} {} trial {}, the best alone",
                                      formatPace(*combined->cost() / *fastest->cost()),
                                      combined->cost() == fastest->cost() ? "as" : "than", fastest->trial->id)
                        : "",
                    projectionLine(*combined)}) +
            ". Picking the least of noisy times flatters it.");
    } else {
        sentences.emplace_back(
            "No estimate for the best of each case: one has no time in any trial that compares.");
    }
    for (std::size_t i = 0; i < lineup.trials.size(); ++i) {
        if (lineup.excluded[i]) {
            sentences.push_back(fmt::format("Trial {} is never the best: {}.", lineup.trials[i]->trial->id,
                                            *lineup.excluded[i]));
        }
    }
    return joined(sentences, " ");
}

Sheet lineupSheet(const Lineup& lineup, std::vector<LineupRow> rows) {
    const auto owner = std::make_shared<const std::vector<LineupRow>>(rows);
    SheetOf sheet("Trials side by side", std::move(rows));
    sheet.add("case", "Case", Text, [](const LineupRow& row) { return describeParameters(row.parameters); });
    const auto& unit = lineup.throughputUnit;
    for (std::size_t i = 0; i < lineup.trials.size(); ++i) {
        const Assessment& own = *lineup.trials[i];
        sheet
            .add(
                fmt::format("trial{}{}", own.trial->id, unit ? "Throughput" : "Ns"),
                fmt::format("Trial {}{}", own.trial->id, own.implausible() ? " (implausible)" : ""),
                unit ? Number : Nanoseconds,
                [i, unit](const LineupRow& row) {
                    return unit && row.costs[i] ? 1 / *row.costs[i] : row.costs[i];
                },
                own.trial->title())
            .shownAs([i, unit, owner = lineup.trials[i]](const LineupRow& row) {
                const bool failed = !row.cases.empty() && row.cases[i] != nullptr &&
                                    row.cases[i]->outcome() == CaseOutcome::Failed;
                return row.costs[i] ? (row.best == i ? "★ " : "") + costText(*row.costs[i], unit)
                                    : std::string(failed ? "failed" : missingValue);
            });
    }
    Sheet made = sheet
                     .add("best", "", Count,
                          [trials = lineup.trials](const LineupRow& row) {
                              return row.best ? std::optional(trials[*row.best]->trial->id) : std::nullopt;
                          })
                     .done(headlineOf(lineup));
    spreadParameters(made,
                     [owner](std::size_t item) -> const Parameters& { return owner->at(item).parameters; });
    return made;
}

} // namespace ks
