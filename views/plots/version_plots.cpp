#include "views/plots/version_plots.h"

#include "models/reports/display.h"
#include "models/reports/trial_comparison_text.h"
#include "models/session/qt_text.h"
#include "models/trials/lineup.h"
#include "models/trials/progress.h"
#include "views/common/translated.h"
#include "views/plots/looks.h"
#include "views/plots/trial_plot_parts.h"

namespace ks {
namespace {

/// Beyond so many, the trials that took no record are faint dots.
constexpr std::size_t maxMarkedSteps = 300;

/// Each step that took the record, or as many of them as can be told apart, the last included.
std::set<const ProgressStep*> recordsToDraw(const TrialProgress& progress) {
    std::vector<const ProgressStep*> records;
    for (const auto& step : progress.steps) {
        if (step.best) {
            records.push_back(&step);
        }
    }
    std::set<const ProgressStep*> drawn;
    const auto stride = records.size() / maxMarkedSteps + 1;
    for (std::size_t i = 0; i < records.size(); ++i) {
        if (i % stride == 0 || i + 1 == records.size()) {
            drawn.insert(records[i]);
        }
    }
    return drawn;
}

bool liesAlongANumber(const LineupRow& row) {
    return row.cases.empty() && row.parameters.front().wholeNumber() > 0;
}

} // namespace

Plot progressPlot(const TrialProgress& progress, TrialId current, ProgressAxis axis) {
    const bool byDate = axis == ProgressAxis::Date;
    Plot plot{.x = {byDate ? &scales::date : &scales::whole, byDate ? tr("Measured") : tr("Version")},
              .y = {&scales::logTime, tr("Geometric mean")}};
    const bool byThroughput = progress.subject.geomeanThroughput.has_value();
    if (byThroughput) {
        plot.y = {&scales::linear,
                  tr("Geometric mean, %1").arg(shown(progress.subject.listed->throughputUnit))};
    }
    const auto records = recordsToDraw(progress);
    const bool crowded = progress.steps.size() > maxMarkedSteps;
    const Series marked = ownSeries(false);
    const Series regressed{tr("regression"), {shapes::square, 5, {&Colors::bad}}};
    const Series others = crowded ? Series{tr("took no record"), faintDot, Emphasis::Backdrop} : marked;
    QList<QPointF> record;
    ListedTrialPtr latest;
    QPointF at;
    std::int64_t leftOut = 0;
    for (std::size_t version = 0; const auto& step : progress.steps) {
        ++version;
        if (!step.comparable) {
            ++leftOut;
            continue;
        }
        latest = step.trial;
        at = {byDate ? daysOf(latest->date().time) : static_cast<double>(version),
              byThroughput ? 1 / *step.cost : *step.cost};
        const bool stressed = latest->id == current;
        const bool isRecord = step.best && records.contains(&step);
        const bool isRegression = step.regressed && !crowded;
        const auto remark = !step.credible                 ? tr("implausible")
                            : latest->pinned               ? tr("pinned")
                            : progress.best == version - 1 ? tr("best")
                                                           : QString();
        plot.add(isRegression             ? regressed
                 : stressed               ? ownSeries(true)
                 : step.best && !isRecord ? Series{.emphasis = Emphasis::Backdrop}
                 : isRecord               ? marked
                                          : others,
                 {at, latest->id,
                  !remark.isEmpty()          ? QString("%1: %2").arg(version).arg(remark)
                  : stressed || isRegression ? QString::number(version)
                                             : QString()});
        if (isRecord) {
            record << at;
        }
    }
    const Group* group = nullptr;
    if (latest && !byThroughput) {
        const auto figures = progress.assessor->figuresOf(latest);
        group = figures.projection ? figures.projection->group : nullptr;
        markCalibration(plot.y, {figures.options.calibration});
    }
    if (!record.isEmpty() && plot.points.size() > 1) {
        record << QPointF(at.x(), record.back().y());
    }
    plot.addSteps({tr("your best so far"), {looks::own}}, record);
    if (group != nullptr) {
        plot.addLevel({tr("#1 by latency"), looks::leaderStroke},
                      plot.y.inView.emplace_back(*group->leader->latencyNs()));
    }
    const auto direction = byThroughput ? tr("Higher is better.") : tr("Lower is better.");
    plot.note = plot.points.empty() ? tr("Progress is charted from trials whose cases all passed.")
                : leftOut > 0
                    ? direction + tr(" Not charted: %1 with failed or other cases, or another timer.")
                                      .arg(toQt(counted(leftOut, "trial")))
                    : direction;
    plot.title =
        tr("Progress") + " · " +
        shown(joined({progress.subject.link->problemName, progress.subject.listed->gpu.value_or("")}));
    plot.credit = creditOf({group != nullptr ? group->source : nullptr});
    return plot;
}

Plot comparisonPlot(const TrialComparison& comparison) {
    Plot plot{
        .x = {&scales::linear,
              tr("Time of trial %1 ÷ that of trial %2").arg(comparison.second->id).arg(comparison.first->id)},
        .y = {&scales::rows}};
    plot.addUpright({tr("no change"), looks::plainStroke}, plot.x.inView.emplace_back(1));
    QList<QPointF> bars;
    for (const auto& item : comparison.cases) {
        if (!item.ratio) {
            continue;
        }
        const bool certain = item.verdict == CaseVerdict::Faster || item.verdict == CaseVerdict::Slower;
        const double row = addRow(plot, comparison.parametersOf(item));
        plot.add({certain ? tr("beyond noise") : tr("may be noise"),
                  {shapes::circle, 3.8, looks::own, certain ? Marker::Solid : Marker::Hollow, 1.5}},
                 {{*item.ratio, row},
                  &item - comparison.cases.data(),
                  item.interval ? QString() : toQt(formatRatio(*item.ratio)),
                  shown(describeParameters(comparison.parametersOf(item))) + '\n' +
                      shown(shiftText(item) + ": " + verdictText(comparison, item))});
        if (item.interval) {
            bars << QPointF(item.interval->low, row) << QPointF(item.interval->high, row);
            // A very wide one runs off the chart, instead of squeezing the rest.
            plot.x.inView.insert(plot.x.inView.end(), {std::max(item.interval->low, *item.ratio / 1.2),
                                                       std::min(item.interval->high, *item.ratio * 1.2)});
        }
    }
    plot.addBars({tr("interval"), {looks::own, 1.2}}, bars);
    plot.note = plot.points.empty()
                    ? shown(headlineOf(comparison))
                    : (comparison.differs.empty() ? "" : tr("Not comparable.") + ' ') +
                          tr("Left of the line took less time.") + leftOutNote(comparison.cases.size(), plot);
    plot.title = tr("Trial %1 (%2) against trial %3 (%4)")
                     .arg(QString::number(comparison.second->id), shown(comparison.second->title()),
                          QString::number(comparison.first->id), shown(comparison.first->title()));
    plot.credit = creditOf({});
    return plot;
}

Plot lineupPlot(const Lineup& lineup, const std::vector<LineupRow>& rows) {
    const bool along = !rows.empty() && std::ranges::all_of(rows, liesAlongANumber);
    const auto& unit = lineup.throughputUnit;
    Plot plot = along ? Plot{.x = {&scales::logCount, shown(rows.front().parameters.front().name)},
                             .y = unit ? PlotAxis{&scales::linear, shown(*unit)}
                                       : PlotAxis{&scales::logTime, tr("Time (log scale)")}}
                      : Plot{.x = {&scales::linear, tr("Time ÷ the best")}, .y = {&scales::rows}};
    std::vector<QList<QPointF>> paths(lineup.trials.size());
    const auto nameOf = [&](std::size_t trial) {
        const Trial& own = *lineup.trials[trial]->trial;
        return QString("%1: %2").arg(own.id).arg(shown(own.title()).left(20));
    };
    for (const auto& row : rows) {
        if (!along && !row.best) {
            continue;
        }
        const double place =
            along ? static_cast<double>(plot.x.stops.emplace_back(*row.parameters.front().wholeNumber()))
                  : addRow(plot, row.parameters);
        for (std::size_t trial = 0; trial < paths.size(); ++trial) {
            if (const auto time = row.costs[trial]) {
                paths[trial] << (along ? QPointF(place, unit ? 1 / *time : *time)
                                       : QPointF(*time / *row.costs[*row.best], place));
                plot.add({along ? QString() : nameOf(trial), numberedMarker(trial)},
                         {.at = paths[trial].back(),
                          .key = &row - rows.data(),
                          .tip = shown(describeParameters(row.parameters)) + '\n' + nameOf(trial) + '\n' +
                                 shown(costText(*time, unit))});
            }
        }
    }
    for (std::size_t trial = 0; along && trial < paths.size(); ++trial) {
        plot.addPath({nameOf(trial), numberedStroke(trial), numberedMarker(trial)}, paths[trial]);
    }
    plot.note = plot.points.empty() ? tr("No case has a time to chart.")
                : along             ? tr("%1 is better. Cases that share a value give their geometric mean.")
                              .arg(unit ? tr("Higher") : tr("Lower"))
                        : tr("Left is faster.") + leftOutNote(rows.size(), plot);
    plot.title = tr("Side by side") + " · " + shown(lineup.trials.back()->link->problemName);
    plot.credit = creditOf({});
    return plot;
}

} // namespace ks
