#include "views/charts/trial_plots.h"

#include "models/analysis/display.h"
#include "models/analysis/names.h"
#include "models/analysis/trial_report.h"
#include "models/items/qt_text.h"
#include "models/sheets/sheet_text.h"
#include "views/charts/plots.h"

#include <cmath>
#include <set>

namespace ks {
namespace {

/// The last added ones. More would bury the published runs.
constexpr std::ptrdiff_t maxOwnTrials = 100;

QString tr(const char* text) {
    return QObject::tr(text);
}

PlotPoint itemPoint(QPointF at, Marker marker, std::int64_t item, const QString& caption,
                    const QStringList& tip) {
    return {.at = at,
            .marker = marker,
            .run = keyOfItem(item),
            .caption = caption,
            .item = item,
            .tip = tip.join('\n')};
}

QStringList tipOf(const Assessment& assessment) {
    const auto report = trialReport(assessment);
    QStringList lines{tr("Your trial %1: %2").arg(assessment.trial->id).arg(shown(assessment.trial->title())),
                      shown(report.verdict), shown(report.figures), shown(report.rank)};
    lines.removeAll("");
    return lines;
}

QString titleOf(const QString& kind, const Trial& trial) {
    return kind + " · " + shown(joined({trial.title(), trial.operation, trial.gpu.value_or("")}));
}

QString creditOf(const std::set<const Source*>& sources) {
    std::vector<const Source*> known;
    std::ranges::copy_if(sources, std::back_inserter(known),
                         [](const Source* source) { return source != nullptr; });
    return (tr("Own measurements, not official results.") + ' ' + shown(creditLine(known))).trimmed();
}

const Source* boardSource() {
    static const Source source = unlistedSource(std::string(solExecBench), nullptr);
    return &source;
}

/// Adds a row named by the values alone, as the axis names what they are. Returns its y.
double addRow(Plot& plot, const Axes& axes) {
    QStringList names;
    QStringList values;
    for (const auto& axis : axes) {
        names << shown(axis.name);
        values << QString::number(axis.value);
    }
    if (plot.y.title.isEmpty() && names.join(", ").size() < 50) {
        plot.y.title = names.join(", ");
    }
    plot.y.rowNames << QString();
    plot.y.rowRanks << values.join(", ");
    return 1 - static_cast<double>(plot.y.rowNames.size());
}

/// Says on the axis of time that the trials' times are not drawn as they were measured.
void markCalibration(PlotAxis& axis, const std::set<double>& factors) {
    if (factors.size() > 1) {
        axis.title += " · " + tr("own times calibrated");
    } else if (!factors.empty() && *factors.begin() != 1) {
        axis.title += " · " + tr("own times calibrated ×%1").arg(*factors.begin());
    }
}

QString leftOutNote(std::size_t cases, const Plot& plot) {
    const auto count = static_cast<std::int64_t>(cases) - plot.y.rowNames.size();
    return count > 0 ? ' ' + tr("Not charted: %1 without a time.").arg(toQt(counted(count, "case")))
                     : QString();
}

} // namespace

Digest keyOfItem(std::int64_t item) {
    return Digest::of(std::to_string(item));
}

void addOwnTrials(Plot& plot, const std::vector<AssessmentPtr>& trials, std::optional<TrialId> current) {
    if (trials.empty()) {
        return;
    }
    const auto best = std::ranges::min(trials, {}, [](const AssessmentPtr& own) { return own->suiteNs; });
    std::set<double> factors;
    for (const auto& own : trials) {
        factors.insert(own->options.calibration);
        const TrialId id = own->trial->id;
        const bool stressed = id == current.value_or(best->trial->id);
        if (!stressed && own != best && &trials.back() - &own >= maxOwnTrials) {
            continue;
        }
        const double x = std::log10(*own->suiteNs);
        if (own->solScore) {
            plot.points.push_back(itemPoint({x, *own->solScore}, stressed ? Marker::Own : Marker::OwnOther,
                                            id, stressed ? tr("You: %1").arg(shown(own->trial->title())) : "",
                                            tipOf(*own)));
        } else if (stressed) {
            // No score is ever invented.
            plot.guides.push_back({Guide::OwnTime, {{x, 0}}});
            plot.xInView.push_back(x);
        }
    }
    markCalibration(plot.x, factors);
    plot.credit = (plot.credit + ' ' + tr("Own trials are projected, not official.")).trimmed();
}

void addWhatIf(Plot& plot, const WhatIf& typed) {
    const QPointF at(std::log10(typed.latencyNs.value_or(1)), typed.solScore.value_or(0));
    if (typed.latencyNs) {
        plot.guides.push_back({Guide::WhatIfTime, {at}});
        plot.xInView.push_back(at.x());
    }
    if (typed.solScore) {
        plot.guides.push_back({Guide::WhatIfScore, {at}});
        plot.yInView.push_back(at.y());
    }
}

Plot standingPlot(const AssessmentPtr& assessment, Assessor& assessor, const WhatIf& typed) {
    const Group* group = assessment->group();
    Plot plot = scorePlot(group, true);
    if (assessment->boundsHold()) {
        addBounds(plot, *assessment->problem);
    }
    auto trials = group != nullptr ? assessor.projectedOn(*group) : std::vector<AssessmentPtr>();
    if (group == nullptr && assessment->solScore) {
        trials.push_back(assessment);
    }
    addOwnTrials(plot, trials, assessment->trial->id);
    addWhatIf(plot, typed);
    plot.note = plot.points.empty() ? tr("There are no SOL scores to chart for this operation on this GPU.")
                : !assessment->complete
                    ? tr("This trial is not charted, as only a complete one is projected.")
                : assessment->solScore ? tr("Up and to the left is better.")
                                       : tr("This trial has no score, so only its latency is drawn.");
    plot.title = titleOf(tr("Latency against SOL score"), *assessment->trial);
    plot.credit = creditOf({group != nullptr ? group->source : boardSource()});
    return plot;
}

Plot casesPlot(const Assessment& assessment) {
    // Cases differ a hundredfold, and on one scale of time that would hide their gaps.
    const bool relative =
        std::ranges::any_of(assessment.cases, [](const AssessedCase& item) { return item.baselineNs > 0.0; });
    Plot plot{.x = relative ? PlotAxis{Scale::Linear, tr("Time ÷ the baseline's")}
                            : PlotAxis{Scale::LogTime, tr("Time (log scale)")},
              .y = {Scale::Rows}};
    std::set<const Source*> sources{relative ? boardSource() : nullptr};
    for (const auto& item : assessment.cases) {
        if (!item.timeNs || (relative && !(item.baselineNs > 0.0))) {
            continue;
        }
        const double y = addRow(plot, item.axes);
        const auto place = &item - assessment.cases.data();
        const auto add = [&](Marker marker, double timeNs, const QString& what) {
            const QPointF at(relative ? timeNs / *item.baselineNs : std::log10(timeNs), y);
            const auto time = toQt(formatDuration(timeNs));
            PlotPoint point =
                itemPoint(at, marker, place, {}, {shown(describeAxes(item.axes)), what + ": " + time});
            point.run = marker == Marker::Own ? point.run : Digest();
            plot.points.push_back(point);
        };
        if (item.boundNs) {
            add(Marker::Bound, *item.boundNs, tr("Bound"));
        }
        if (const auto best = bestPublished(assessment, item); best.comparable) {
            add(Marker::Published, *best.run->latencyNs(), shown(runLabel(*best.run)));
            sources.insert(best.run->source);
        }
        add(Marker::Own, relative ? *item.timeNs : *item.measured->latencyNs,
            relative && assessment.options.calibration != 1 ? tr("Yours, calibrated") : tr("Yours"));
    }
    if (relative) {
        markCalibration(plot.x, {assessment.options.calibration});
        plot.guides.push_back({Guide::BaselineTime, {{1, 0}}});
        plot.xInView.push_back(1);
    }
    plot.note = plot.points.empty()
                    ? tr("No case passed, so there is nothing to chart.")
                    : (relative ? tr("Left is faster. The case that loses the most score is on top.")
                                : tr("Left is faster.")) +
                          leftOutNote(assessment.cases.size(), plot);
    plot.title = titleOf(tr("Cases"), *assessment.trial);
    plot.credit = creditOf(sources);
    return plot;
}

Plot progressPlot(const std::vector<ProgressStep>& steps, TrialId current) {
    Plot plot{.x = {Scale::Date, tr("Measured")}, .y = {Scale::LogTime, tr("Geometric mean (log scale)")}};
    PlotGuide record{Guide::OwnBest};
    const Group* group = nullptr;
    std::int64_t leftOut = 0;
    std::set<double> factors;
    for (const auto& step : steps) {
        const Assessment& own = *step.assessment;
        if (!step.comparable) {
            ++leftOut;
            continue;
        }
        const std::chrono::duration<double, std::chrono::days::period> days =
            own.trial->date().time.time_since_epoch();
        const QPointF at(days.count(), std::log10(*step.timeNs));
        const bool stressed = own.trial->id == current;
        factors.insert(own.options.calibration);
        plot.points.push_back(itemPoint(at, stressed ? Marker::Own : Marker::OwnOther, own.trial->id,
                                        stressed || step.best ? shown(own.trial->title()) : "", tipOf(own)));
        if (!record.points.isEmpty()) {
            record.points << QPointF(at.x(), record.points.back().y());
        }
        if (step.best) {
            record.points << at;
        }
        group = own.projection ? own.projection->group : group;
    }
    markCalibration(plot.y, factors);
    if (record.points.size() > 1) {
        plot.guides.push_back(record);
    }
    if (group != nullptr) {
        plot.yInView.push_back(std::log10(*group->leader->latencyNs()));
        plot.guides.push_back({Guide::LeaderLevel, {{0, plot.yInView.back()}}});
    }
    plot.note = plot.points.empty() ? tr("Progress is charted from trials whose cases all passed.")
                : leftOut > 0
                    ? tr("Lower is better. Not charted: %1 with failed or other cases, or another timer.")
                          .arg(toQt(counted(leftOut, "trial")))
                    : tr("Lower is better.");
    const Trial& last = *steps.back().assessment->trial;
    plot.title = tr("Progress") + " · " + shown(joined({last.operation, last.gpu.value_or("")}));
    plot.credit = creditOf({group != nullptr ? group->source : nullptr});
    return plot;
}

Plot comparisonPlot(const TrialComparison& comparison) {
    Plot plot{
        .x = {Scale::Linear,
              tr("Time of trial %1 ÷ that of trial %2").arg(comparison.second->id).arg(comparison.first->id)},
        .y = {Scale::Rows},
        .guides = {{Guide::NoChange, {{1, 0}}}},
        .xInView = {1}};
    for (const auto& item : comparison.cases) {
        if (item.ratio) {
            const bool certain = item.verdict == CaseVerdict::Faster || item.verdict == CaseVerdict::Slower;
            plot.points.push_back(itemPoint(
                {*item.ratio, addRow(plot, item.axes())}, certain ? Marker::Changed : Marker::Uncertain,
                &item - comparison.cases.data(), toQt(formatRatio(*item.ratio)),
                {shown(describeAxes(item.axes())), toQt(comparison.verdictText(item))}));
        }
    }
    plot.note = plot.points.empty()
                    ? shown(comparison.headline())
                    : (comparison.differs.empty() ? "" : tr("Not comparable.") + ' ') +
                          tr("Left of the line took less time.") + leftOutNote(comparison.cases.size(), plot);
    plot.title = tr("%1 against %2").arg(shown(comparison.second->title()), shown(comparison.first->title()));
    plot.credit = creditOf({});
    return plot;
}

} // namespace ks
