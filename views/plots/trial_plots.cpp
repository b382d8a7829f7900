#include "views/plots/trial_plots.h"

#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/trial_report.h"
#include "models/session/qt_text.h"
#include "models/trials/assessor.h"
#include "views/common/translated.h"
#include "views/plots/group_plots.h"
#include "views/plots/looks.h"
#include "views/plots/trial_plot_parts.h"

#include <set>

namespace ks {
namespace {

/// The last added ones. More would bury the published runs.
constexpr std::size_t maxOwnTrials = 100;

QString titleOf(const QString& kind, const Trial& trial) {
    return kind + " · " +
           shown(joined({trial.title(), trial.operation == unknownOperation ? "" : trial.operation,
                         trial.gpu.value_or("")}));
}

const Source* boardSource() {
    static const Source source = unlistedSource(std::string(solExecBench), nullptr);
    return &source;
}

void addTrials(Plot& plot, std::span<const TrialFigures> trials, std::optional<TrialId> current) {
    if (trials.empty()) {
        return;
    }
    const auto best = std::ranges::min(trials, {}, &TrialFigures::suiteNs);
    std::set<double> factors;
    for (const auto& own : trials) {
        factors.insert(own.options.calibration);
        const TrialId id = own.listed->id;
        const bool stressed = id == current.value_or(best.listed->id);
        const double x = own.projection ? *own.projection->latencyNs : *own.suiteNs;
        if (own.solScore) {
            plot.add(ownSeries(stressed), {{x, *own.solScore},
                                           id,
                                           stressed ? tr("You: %1").arg(shown(own.listed->title())) : "",
                                           tipOf(own)});
        } else if (stressed) {
            // No score is ever invented.
            plot.addUpright({tr("your trial's latency"), {looks::own}}, plot.x.inView.emplace_back(x));
        }
    }
    markCalibration(plot.x, factors);
    plot.credit = (plot.credit + ' ' + tr("Own trials are projected, not official.")).trimmed();
}

/// For a group without scores: its entries in order, and the user's trials where they would stand.
Plot ladderPlot(const Assessment& assessment, const Assessor& assessor, const WhatIf& typed) {
    const Group& group = *assessment.group();
    Plot plot{.x = {&scales::whole, tr("Rank")}, .y = {&scales::logTime, tr("Latency (log scale)")}};
    // The slowest entries take a hundred times as long, and would flatten the rest.
    const double slowest = 3 * std::max(*assessment.projection->latencyNs, *group.leader->latencyNs());
    std::int64_t leftOut = 0;
    for (const Run* run : group.runs) {
        if (run->rank && run->latencyNs() > slowest) {
            ++leftOut;
        } else if (run->rank && run->latencyNs()) {
            plot.add(run->rank == 1 ? looks::latencyLeader()
                                    : Series{tr("published"), {shapes::circle, 2.5, looks::accent}},
                     {{static_cast<double>(*run->rank), *run->latencyNs()},
                      run->digest(),
                      run == group.leader ? shown(shortRunLabel(*run)) : ""});
        }
    }
    auto trials = assessor.projectedOn(group, maxOwnTrials);
    std::erase_if(trials, [&](const TrialFigures& own) {
        return own.listed->id == assessment.trial->id || !own.projection->rank;
    });
    trials.push_back(static_cast<const TrialFigures&>(assessment));
    for (const auto& own : trials) {
        const bool stressed = &own == &trials.back();
        plot.add(ownSeries(stressed),
                 {{static_cast<double>(*own.projection->rank), *own.projection->latencyNs},
                  own.listed->id,
                  stressed ? tr("You: %1").arg(shown(own.listed->title())) : "",
                  tipOf(own)});
    }
    if (typed.latencyNs) {
        plot.addLevel({tr("what-if latency"), {looks::own, 1.2, Qt::DashLine}},
                      plot.y.inView.emplace_back(*typed.latencyNs));
    }
    markCalibration(plot.y, {assessment.options.calibration});
    plot.note =
        tr("Lower is better.") +
        (leftOut > 0 ? tr(" Not charted: %1 over three times as slow.").arg(toQt(counted(leftOut, "run")))
                     : "");
    plot.title = titleOf(tr("Rank"), *assessment.trial);
    plot.credit = creditOf({group.source}) + ' ' + tr("Own trials are projected, not official.");
    return plot;
}

Plot throughputPlot(const Assessment& assessment) {
    const auto& unit = assessment.listed->throughputUnit;
    Plot plot{.x = {&scales::linear, shown(unit)}, .y = {&scales::rows}};
    plot.x.inView.push_back(0);
    for (const auto& item : assessment.cases) {
        if (const Metric* throughput = item.measured != nullptr ? item.measured->throughput() : nullptr;
            throughput != nullptr && throughput->unit == unit) {
            plot.add(ownSeries(true), {.at = {throughput->value, addRow(plot, item.parameters)},
                                       .key = &item - assessment.cases.data(),
                                       .tip = shown(describeParameters(item.parameters)) + '\n' +
                                              shown(metricText(*throughput))});
        }
    }
    plot.note = tr("Right is faster.") + leftOutNote(assessment.cases.size(), plot);
    plot.title = titleOf(tr("Cases"), *assessment.trial);
    plot.credit = creditOf({});
    return plot;
}

} // namespace

QString tipOf(const TrialFigures& figures) {
    QStringList lines{tr("Your trial %1: %2").arg(figures.listed->id).arg(shown(figures.listed->title())),
                      shown(verdictLine(figures)), shown(figuresLine(figures)),
                      shown(projectionLine(figures)),
                      figures.implausible() ? tr("Implausible: a time is below its bound") : QString()};
    lines.removeAll("");
    return lines.join('\n');
}

void addOwnTrials(Plot& plot, const Assessor& assessor, const Group& group, std::optional<TrialId> current) {
    addTrials(plot, assessor.projectedOn(group, maxOwnTrials, current), current);
}

void addWhatIf(Plot& plot, const WhatIf& typed) {
    constexpr Stroke stroke{looks::own, 1.2, Qt::DashLine};
    if (typed.latencyNs) {
        plot.addUpright({tr("what-if latency"), stroke}, plot.x.inView.emplace_back(*typed.latencyNs));
    }
    if (typed.solScore) {
        plot.addLevel({tr("what-if score"), stroke}, plot.y.inView.emplace_back(*typed.solScore));
    }
}

Plot standingPlot(const Assessment& assessment, const Assessor& assessor, const WhatIf& typed) {
    const Group* group = assessment.group();
    if (assessment.projection && assessment.projection->rank && !assessment.solScore && group->scored == 0) {
        return ladderPlot(assessment, assessor, typed);
    }
    Plot plot = scorePlot(group, true);
    if (assessment.link->boundsHold) {
        addBounds(plot, *assessment.link->problem);
    }
    if (group != nullptr) {
        addOwnTrials(plot, assessor, *group, assessment.trial->id);
    } else if (assessment.solScore) {
        addTrials(plot, {static_cast<const TrialFigures*>(&assessment), 1}, assessment.trial->id);
    }
    addWhatIf(plot, typed);
    plot.note = plot.points.empty() ? tr("There are no SOL scores to chart for this operation on this GPU.")
                : !assessment.complete ? tr("This trial is not charted, as only a complete one is projected.")
                : assessment.solScore  ? tr("Up and to the left is better.")
                                       : tr("This trial has no score, so only its latency is drawn.");
    plot.title = titleOf(tr("Latency against SOL score"), *assessment.trial);
    plot.credit = creditOf({group != nullptr ? group->source : boardSource()});
    return plot;
}

Plot casesPlot(const Assessment& assessment) {
    if (assessment.geomeanThroughput) {
        return throughputPlot(assessment);
    }
    // Cases differ a hundredfold, and on one scale of time that would hide their gaps.
    const bool relative =
        std::ranges::any_of(assessment.cases, [](const AssessedCase& item) { return item.baselineNs > 0.0; });
    Plot plot{.x = relative ? PlotAxis{&scales::linear, tr("Time ÷ the baseline's")}
                            : PlotAxis{&scales::logTime, tr("Time (log scale)")},
              .y = {&scales::rows}};
    std::set<const Source*> sources{relative ? boardSource() : nullptr};
    for (const auto& item : assessment.cases) {
        if (!item.timeNs || (relative && !(item.baselineNs > 0.0))) {
            continue;
        }
        const double y = addRow(plot, item.parameters);
        const auto place = &item - assessment.cases.data();
        const auto add = [&](const Series& series, double timeNs, const QString& what) {
            plot.add(series, {.at = {relative ? timeNs / *item.baselineNs : timeNs, y},
                              .key = place,
                              .tip = shown(describeParameters(item.parameters)) + '\n' + what + ": " +
                                     toQt(formatDuration(timeNs))});
        };
        if (item.boundNs) {
            add({tr("bound"), {shapes::bar, 5, looks::good, Marker::Open, 2.2}}, *item.boundNs, tr("Bound"));
        }
        if (const auto best = bestPublished(assessment, item); best.comparable) {
            add({tr("best published"), {shapes::circle, 6.5, looks::accent, Marker::Open, 1.5}},
                *best.run->latencyNs(), shown(runLabel(*best.run)));
            sources.insert(best.run->source);
        }
        add(ownSeries(true), relative ? *item.timeNs : *item.measured->timeNs(),
            relative && assessment.options.calibration != 1 ? tr("Yours, calibrated") : tr("Yours"));
    }
    if (relative) {
        markCalibration(plot.x, {assessment.options.calibration});
        plot.addUpright(looks::baselineTime(), plot.x.inView.emplace_back(1));
    }
    plot.note = plot.points.empty()
                    ? tr("No case passed with a time, so there is nothing to chart.")
                    : (relative ? tr("Left is faster. The case that loses the most score is on top.")
                                : tr("Left is faster.")) +
                          leftOutNote(assessment.cases.size(), plot);
    plot.title = titleOf(tr("Cases"), *assessment.trial);
    plot.credit = creditOf(sources);
    return plot;
}

} // namespace ks
