#include "models/reports/sheets/case_sheets.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/limits/trial_distances.h"
#include "models/reports/display.h"
#include "models/reports/distance_text.h"
#include "models/reports/profile_text.h"
#include "models/reports/sheets/distance_columns.h"
#include "models/reports/sheets/parameter_columns.h"
#include "models/reports/trial_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

using namespace field_types;

std::optional<double> ratioOf(std::optional<double> time, std::optional<double> other) {
    return time && other > 0.0 ? std::optional(*time / *other) : std::nullopt;
}

std::string paceText(std::optional<double> timeRatio) {
    return timeRatio > 0.0 ? formatPace(*timeRatio) : std::string(missingValue);
}

std::vector<const Source*> sourcesOf(const Group* group) {
    return group != nullptr && group->source != nullptr ? std::vector{group->source}
                                                        : std::vector<const Source*>();
}

/// The first few, or a profile's leading ones. The rest are among a case's facts.
std::vector<Metric> metricsToShow(const Trial& trial) {
    constexpr std::size_t most = 4;
    std::vector<Metric> shown;
    if (isProfile(trial)) {
        for (const auto& counter : counters::leading) {
            shown.push_back({counter.name, counter.unit == "%" ? "%" : "", 0, {}, counter.label});
        }
        return shown;
    }
    for (const auto& measured : trial.cases) {
        for (const auto& metric : measured.metrics) {
            if (shown.size() < most && !isCircumstance(metric) &&
                std::ranges::count(shown, metric.name, &Metric::name) == 0) {
                shown.push_back(metric);
            }
        }
    }
    return shown;
}

/// After the time.
void addMetricColumns(Sheet& sheet, const AssessmentPtr& assessment) {
    std::vector<SheetColumn> columns;
    for (const auto& metric : metricsToShow(*assessment->trial)) {
        const auto value = [assessment, metric](std::size_t item) {
            const TrialCase* one = assessment->cases.at(item).measured;
            return one != nullptr ? one->valueOf({metric.name}) : std::nullopt;
        };
        columns.push_back(
            {.heading = metric.label.empty() ? metric.name : metric.label,
             .type = Number,
             .help = metric.better ? fmt::format("The {}, the better", nameOf(*metric.better)) : "",
             .value = [value](std::size_t item) { return fieldValue(value(item)); },
             .text =
                 [value, metric](std::size_t item) {
                     return value(item) ? metricText({metric.name, metric.unit, *value(item)})
                                        : std::string(missingValue);
                 }});
    }
    sheet.columns.insert(std::ranges::find(sheet.columns, "baselineNs", &SheetColumn::name), columns.begin(),
                         columns.end());
}

std::string parametersJson(const Parameters& parameters) {
    JsonObject object;
    for (const auto& parameter : parameters) {
        std::visit([&](const auto& value) { object.add(parameter.name, value); }, parameter.value);
    }
    return object.text();
}

std::string metricsJson(const TrialCase* item) {
    JsonObject object;
    for (const auto& metric : item != nullptr ? std::span(item->metrics) : std::span<const Metric>()) {
        object.add(metric.name,
                   JsonObject()
                       .add("value", metric.value)
                       .add("unit", metric.unit.view())
                       .add("better", metric.better ? std::optional(nameOf(*metric.better)) : std::nullopt));
    }
    return object.text();
}

constexpr const char* gainHelp = "What the trial's score would gain if this case ran at its bound, or at its "
                                 "estimated floor where that is higher";

/// As its tool states them, or else our estimate.
std::optional<double> bytesOf(const AssessedCase& item) {
    const auto stated = item.measured != nullptr ? item.measured->valueOf(quantities::bytes) : std::nullopt;
    return stated || !item.distance.work ? stated : item.distance.work->bytes;
}

std::optional<double> flopsOf(const AssessedCase& item) {
    const auto stated = item.measured != nullptr ? item.measured->valueOf(quantities::flops) : std::nullopt;
    return stated || !item.distance.work ? stated : item.distance.work->flops;
}

std::string basisNote(const Assessment& assessment) {
    const auto known = std::ranges::find_if(
        assessment.cases, [](const AssessedCase& item) { return item.distance.work.has_value(); });
    if (known == assessment.cases.end()) {
        return "";
    }
    constexpr std::array notes{"Bytes, FLOPs and floors are estimates.",
                               "Bytes and FLOPs are as its tool states them.",
                               "Bytes are measured at the DRAM, and FLOPs outside the tensor cores."};
    return notes.at(static_cast<std::size_t>(known->distance.work->basis));
}

struct CaseRow {
    const AssessedCase* item;
    PublishedBest best;
    AssessmentPtr owner;
};

} // namespace

Sheet casesSheet(const AssessmentPtr& assessment) {
    std::vector<CaseRow> rows;
    for (const auto& item : assessment->cases) {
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
    const auto metric = [&](const Quantity& quantity) {
        return measured([quantity](const TrialCase& item) { return item.valueOf(quantity); });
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
            .add("case", "Case", Text,
                 [](const CaseRow& row) { return describeParameters(row.item->parameters); })
            .add("uuid", "", Text, measured(&TrialCase::uuid))
            .add("inSuite", "", Flag, [](const CaseRow& row) { return row.item->place.has_value(); })
            .add("status", "Status", Text, measured(statusName))
            .shownAs([](const CaseRow& row) { return statusText(*row.item); })
            .add("passed", "", Flag, measured(&TrialCase::passed))
            .add(
                "latencyNs", "Time", Nanoseconds,
                [](const CaseRow& row) { return timeOf(row.item->measured); },
                "The median, as measured. The mean, where a file has no median")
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
            .add("scoreLost", "", Score, assessed(&AssessedCase::scoreLost),
                 "What the trial's score would gain if this case ran at its bound")
            .add("scoreToGain", "To gain", Score, assessed(&AssessedCase::scoreToGain), gainHelp)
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
            .add("referenceNs", "", Nanoseconds, metric(quantities::referenceTime))
            .add("maxAbsoluteError", "", Number, metric(quantities::maxAbsoluteError))
            .add("maxRelativeError", "", Number, metric(quantities::maxRelativeError))
            .add("outputNotFinite", "", Flag, measured(&TrialCase::outputNotFinite))
            .add("smClockMHz", "", Count, metric(quantities::smClock))
            .add("throttling", "", Text, measured(&TrialCase::throttling))
            .add("log", "", Text, measured(&TrialCase::log))
            .add("parameters", "", Json,
                 [](const CaseRow& row) { return parametersJson(row.item->parameters); })
            .add("metrics", "", Json, [](const CaseRow& row) { return metricsJson(row.item->measured); })
            .add("bytes", "", Number, assessed(bytesOf))
            .add("flops", "", Number, assessed(flopsOf))
            .add("limit", "", Json, [](const CaseRow& row) { return limitJson(row.item->distance); })
            .done();
    addMetricColumns(sheet, assessment);
    spreadParameters(sheet, [assessment](std::size_t item) -> const Parameters& {
        return assessment->cases.at(item).parameters;
    });
    sheet.hideEmptyColumns();
    return sheet;
}

Sheet caseDistancesSheet(const AssessmentPtr& assessment) {
    using Column = DistanceColumn;
    std::vector<const AssessedCase*> rows;
    std::ranges::transform(assessment->cases, std::back_inserter(rows),
                           [](const AssessedCase& item) { return &item; });
    const auto distanceAt = [assessment](std::size_t item) -> const Distance& {
        return assessment->cases.at(item).distance;
    };
    auto sheet = SheetOf(fmt::format("Trial {} against the hardware: {}", assessment->trial->id,
                                     assessment->trial->title()),
                         std::move(rows))
                     .add("case", "Case", Text,
                          [](const AssessedCase* item) { return describeParameters(item->parameters); })
                     .add("latencyNs", "Time", Nanoseconds,
                          [](const AssessedCase* item) { return item->distance.timeNs; })
                     .with(distanceColumns({Column::Bound, Column::Floor, Column::Bandwidth, Column::Compute,
                                            Column::Share, Column::LimitedBy},
                                           distanceAt))
                     .add("scoreToGain", "To gain", Score, &AssessedCase::scoreToGain, gainHelp)
                     .done(basisNote(*assessment), "No case has a time.");
    sheet.items = casesByGain(*assessment);
    spreadParameters(sheet, [assessment](std::size_t item) -> const Parameters& {
        return assessment->cases.at(item).parameters;
    });
    sheet.hideEmptyColumns();
    return sheet;
}

Sheet trialFactsSheet(const Trial& trial) {
    return SheetOf(fmt::format("Details of trial {}", trial.id), trialFacts(trial))
        .add("name", "Detail", Text, &TrialDetail::name)
        .add("value", "Value", Text, &TrialDetail::text)
        .done();
}

} // namespace ks
