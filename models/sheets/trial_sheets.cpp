#include "models/sheets/trial_sheets.h"

#include "models/analysis/display.h"
#include "models/analysis/names.h"
#include "models/analysis/trial_report.h"
#include "models/records/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

using enum FieldType;

std::optional<double> ratioOf(std::optional<double> time, std::optional<double> other) {
    return time && other > 0.0 ? std::optional(*time / *other) : std::nullopt;
}

std::optional<double> timeOf(const TrialCase* item) {
    return item != nullptr && item->passed() ? item->latencyNs : std::nullopt;
}

/// Scripts still get them, so that every file has the same fields.
void hideEmptyColumns(Sheet& sheet) {
    for (auto& column : sheet.columns) {
        if (std::ranges::all_of(sheet.items,
                                [&](std::size_t item) { return column.value(item).index() == 0; })) {
            column.heading.clear();
        }
    }
}

std::string paceText(std::optional<double> timeRatio) {
    return timeRatio > 0.0 ? formatPace(*timeRatio) : std::string(missingValue);
}

std::string projectedText(const Assessment& assessment) {
    const auto& projection = assessment.projection;
    if (!projection || !projection->rank) {
        return std::string(missingValue);
    }
    return (projection->approximate ? "≈ " : "") + placeText(*projection, *projection->rank);
}

std::vector<const Source*> sourcesOf(const Group* group) {
    return group != nullptr && group->source != nullptr ? std::vector{group->source}
                                                        : std::vector<const Source*>();
}

/// Narrow columns of numbers take the place of the long text, where a few axes tell the cases apart.
void spreadAxes(Sheet& sheet, const std::vector<Axes>& cases) {
    const auto valueOf = [](const Axes& axes, const std::string& name) {
        const auto found =
            std::ranges::find(axes, lowered(name), [](const AxisValue& axis) { return lowered(axis.name); });
        return found != axes.end() ? FieldValue(found->value) : FieldValue();
    };
    const auto shared = std::make_shared<const std::vector<Axes>>(cases);
    std::vector<SheetColumn> columns;
    for (const auto& axis : cases.empty() ? Axes() : cases.front()) {
        if (std::ranges::any_of(cases, [&](const Axes& axes) {
                return valueOf(axes, axis.name) != FieldValue(axis.value);
            })) {
            columns.push_back({.heading = axis.name, .type = Count, .value = [=](std::size_t item) {
                                   return valueOf(shared->at(item), axis.name);
                               }});
        }
    }
    if (!columns.empty() && columns.size() <= 4) {
        sheet.columns.front().heading.clear();
        sheet.columns.insert(sheet.columns.begin(), columns.begin(), columns.end());
    }
}

struct CaseRow {
    const AssessedCase* item;
    PublishedBest best;
    AssessmentPtr owner;
};

} // namespace

Sheet trialsSheet(std::vector<TrialPtr> trials, const std::shared_ptr<Assessor>& assessor) {
    const auto assessed = [&](auto get) {
        return [assessor, get](const TrialPtr& trial) { return std::invoke(get, *assessor->of(trial)); };
    };
    const auto projected = [&](auto get) {
        return assessed([get](const Assessment& assessment) {
            return assessment.projection ? fieldValue(std::invoke(get, *assessment.projection))
                                         : FieldValue();
        });
    };
    return SheetOf("My results", std::move(trials))
        .creditedTo(assessed(
            [](const Assessment& a) { return sourcesOf(a.projection ? a.projection->group : nullptr); }))
        .add("id", "No.", Count, &Trial::id)
        .shownAs([](const TrialPtr& trial) { return std::to_string(trial->id); })
        .add("name", "Trial", Text, &Trial::title)
        .add("operation", "Operation", Text, &Trial::operation)
        .add("solution", "", Text, &Trial::solution)
        .add("gpu", "GPU", Text, &Trial::gpu)
        .shownAs([](const TrialPtr& trial) {
            return shortGpuName(trial->gpu.value_or(std::string(missingValue)));
        })
        .add("cases", "", Count, [](const TrialPtr& trial) { return trial->cases.size(); })
        .add("passed", "Passed", Count, assessed(&Assessment::passed))
        .shownAs(assessed(
            [](const Assessment& a) { return fmt::format("{}/{}", a.passed, a.trial->cases.size()); }))
        .add("verdict", "Verdict", Text, assessed(verdictOf))
        .add("geomeanNs", "Geomean", Nanoseconds, assessed(&Assessment::geomeanNs),
             "The geometric mean of the passed cases, as measured")
        .add("complete", "", Flag, assessed(&Assessment::complete))
        .add("solScore", "SOL", Score, assessed(&Assessment::solScore), "From your times, after calibration")
        .add("fasterCases", "", Count, assessed(&Assessment::fasterCases))
        .add("projectedRank", "Projected", Count, projected(&Projection::rank),
             "Where it would stand by latency. Never an official rank")
        .shownAs(assessed(projectedText))
        .add("projectedScoreRank", "", Count, projected(&Projection::scoreRank))
        .add("projectedAtLeast", "", Flag, projected(&Projection::atLeast))
        .add("ratioToLeader", "vs #1", Ratio, projected(&Projection::ratioToLeader),
             "Its time ÷ that of #1 by latency")
        .add("calibration", "", Number, assessed([](const Assessment& a) { return a.options.calibration; }))
        .add("missing", "", Text, assessed([](const Assessment& a) {
                 const auto missing = trialReport(a).missing;
                 return missing.empty() ? std::nullopt : std::optional(missing);
             }))
        .add("harness", "", Text, &Trial::harness)
        .add("timer", "", Text, &Trial::timer)
        .add("observedAt", "Date", Date, &Trial::observedAt)
        .add("file", "", Text, &Trial::file)
        .add("note", "", Text, &Trial::note)
        .done("Scores and ranks are projected from your own times, and are not official. The leaderboard "
              "locks a "
              "B200 at 1,500 MHz: official times have been 1.16 to 1.50 times unlocked ones, so set a "
              "calibration.",
              "There are no trials. Import the trace files of sol-execbench or FlashInfer-Bench.");
}

Sheet casesSheet(const AssessmentPtr& assessment) {
    std::vector<CaseRow> rows;
    std::vector<Axes> axes;
    for (const auto& item : assessment->cases) {
        axes.push_back(item.axes);
        rows.push_back({&item, bestPublished(*assessment, item), assessment});
    }
    const auto assessed = [](auto get) {
        return [get](const CaseRow& row) { return std::invoke(get, *row.item); };
    };
    const auto measured = [](auto get) {
        return [get](const CaseRow& row) {
            return row.item->measured != nullptr ? fieldValue(std::invoke(get, *row.item->measured))
                                                 : FieldValue();
        };
    };
    const auto bestNs = [](const CaseRow& row) {
        return row.best.run != nullptr ? row.best.run->latencyNs() : std::nullopt;
    };
    const auto ratioToBest = [bestNs](const CaseRow& row) {
        // Published times are whole nanoseconds.
        const auto time = row.best.comparable ? timeOf(row.item->measured) : std::nullopt;
        return time ? ratioOf(std::round(*time), bestNs(row)) : std::nullopt;
    };
    const bool calibrated = assessment->options.calibration != 1;
    auto sheet =
        SheetOf(fmt::format("Cases of trial {}: {}", assessment->trial->id, assessment->trial->title()),
                std::move(rows))
            .about([](const CaseRow& row) { return row.best.run; })
            .creditedTo([](const CaseRow& row) {
                static const Source board = unlistedSource(std::string(solExecBench), nullptr);
                return row.item->baselineNs
                           ? std::vector<const Source*>{&board}
                           : sourcesOf(row.best.run != nullptr ? row.best.run->group : nullptr);
            })
            .add("case", "Case", Text, [](const CaseRow& row) { return describeAxes(row.item->axes); })
            .add("uuid", "", Text, measured(&TrialCase::uuid))
            .add("inSuite", "", Flag, [](const CaseRow& row) { return row.item->place.has_value(); })
            .add("status", "Status", Text, measured(&TrialCase::status))
            .shownAs([](const CaseRow& row) { return statusText(*row.item); })
            .add("passed", "", Flag, measured(&TrialCase::passed))
            .add(
                "latencyNs", "Time", Nanoseconds,
                [](const CaseRow& row) { return timeOf(row.item->measured); }, "The median, as measured")
            .add("calibratedNs", calibrated ? "Calibrated" : "", Nanoseconds, assessed(&AssessedCase::timeNs))
            .add("baselineNs", "Baseline", Nanoseconds, assessed(&AssessedCase::baselineNs), "Scores 0.5")
            .add("boundNs", "Bound", Nanoseconds, assessed(&AssessedCase::boundNs),
                 "The speed of light, which scores 1")
            .add(
                "ratioToBaseline", "vs baseline", Ratio,
                [](const CaseRow& row) { return ratioOf(row.item->timeNs, row.item->baselineNs); },
                "Its time against the scoring baseline's")
            .shownAs(
                [](const CaseRow& row) { return paceText(ratioOf(row.item->timeNs, row.item->baselineNs)); })
            .add("score", "Score", Score, assessed(&AssessedCase::score))
            .add("scoreLost", "Loses", Score, assessed(&AssessedCase::scoreLost),
                 "What the trial's score would gain if this case ran at its bound")
            .add("implausible", "", Flag, assessed(&AssessedCase::implausible))
            .add("bestNs", "Best published", Nanoseconds, bestNs, "The fastest published run with these axes")
            .add("ratioToBest", "vs best", Ratio, ratioToBest,
                 "Its time against the best's, where both ran that case on the same GPU")
            .shownAs([ratioToBest](const CaseRow& row) { return paceText(ratioToBest(row)); })
            .add("bestBy", "By", Text,
                 [](const CaseRow& row) {
                     const Run* best = row.best.run;
                     return best != nullptr
                                ? FieldValue(joined({shortGpuName(gpuOf(*best->group).value_or("")),
                                                     implementationName(*best)}))
                                : FieldValue();
                 })
            .add("bestRun", "", Hash, [](const CaseRow& row) { return row.best.run; })
            .add("samples", "", Count, measured([](const TrialCase& item) { return item.samplesNs.size(); }))
            .add("referenceNs", "", Nanoseconds, measured(&TrialCase::referenceNs))
            .add("maxAbsoluteError", "", Number, measured(&TrialCase::maxAbsoluteError))
            .add("maxRelativeError", "", Number, measured(&TrialCase::maxRelativeError))
            .add("outputNotFinite", "", Flag, measured(&TrialCase::outputNotFinite))
            .add("smClockMHz", "", Count, measured(&TrialCase::smClockMHz))
            .add("throttling", "", Text, measured(&TrialCase::throttling))
            .add("log", "", Text, measured(&TrialCase::log))
            .done();
    spreadAxes(sheet, axes);
    hideEmptyColumns(sheet);
    return sheet;
}

Sheet progressSheet(const std::vector<ProgressStep>& steps, const std::shared_ptr<Assessor>& assessor) {
    std::vector<TrialPtr> trials;
    std::ranges::transform(steps, std::back_inserter(trials),
                           [](const ProgressStep& step) { return step.assessment->trial; });
    Sheet sheet = trialsSheet(std::move(trials), assessor);
    sheet.title = "Progress";
    for (auto& column : sheet.columns) {
        if (column.name == "operation" || column.name == "gpu" || column.name == "passed" ||
            column.name == "projectedRank") {
            column.heading.clear();
        }
    }
    return sheet;
}

Sheet trialFactsSheet(const Trial& trial) {
    return SheetOf(fmt::format("Details of trial {}", trial.id), trialFacts(trial))
        .add("name", "Detail", Text, &TrialDetail::name)
        .add("value", "Value", Text, &TrialDetail::text)
        .done();
}

Sheet trialComparisonSheet(const TrialComparison& comparison) {
    const auto owner = std::make_shared<const TrialComparison>(comparison);
    const auto heading = [](const TrialPtr& trial) { return fmt::format("Trial {}", trial->id); };
    auto sheet =
        SheetOf(fmt::format("Trial {} against trial {}", comparison.second->id, comparison.first->id),
                comparison.cases)
            .add("case", "Case", Text, [](const ComparedCase& item) { return describeAxes(item.axes()); })
            .add(
                "firstNs", heading(comparison.first), Nanoseconds,
                [](const ComparedCase& item) { return timeOf(item.first); }, comparison.first->title())
            .add(
                "secondNs", heading(comparison.second), Nanoseconds,
                [](const ComparedCase& item) { return timeOf(item.second); }, comparison.second->title())
            .add("ratio", "Ratio", Ratio, &ComparedCase::ratio,
                 "The second time ÷ the first: below 1 is less time")
            .add("verdict", "Verdict", Text, &ComparedCase::verdict,
                 "Faster or slower only where both have repeats or samples, and their spreads don't overlap")
            .shownAs([owner](const ComparedCase& item) { return owner->verdictText(item); })
            .add("comparable", "", Flag, [owner](const ComparedCase&) { return owner->differs.empty(); })
            .done(comparison.headline() + ". " + comparison.tally());
    hideEmptyColumns(sheet);
    return sheet;
}

} // namespace ks
