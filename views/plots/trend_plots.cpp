#include "views/plots/trend_plots.h"

#include "models/catalog/names.h"
#include "models/catalog/ranking.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/session/qt_text.h"
#include "views/common/translated.h"
#include "views/plots/group_plots.h"
#include "views/plots/looks.h"
#include "views/plots/speedup_plot.h"

#include <cmath>
#include <map>
#include <set>

namespace ks {
namespace {

/// More can't be told apart.
constexpr std::size_t maxLines = 5;

/// Each author's best comes first, as one author's versions of a kernel tend to lie on top of each other.
std::vector<const ScalingLine*> linesToDraw(const Scaling& scaling, const Run* selected) {
    std::vector<const ScalingLine*> lines;
    std::vector<const ScalingLine*> repeats;
    std::set<const Author*> authors;
    for (const auto& line : scaling.lines) {
        (authors.insert(line.front().run->author).second ? lines : repeats).push_back(&line);
    }
    lines.insert(lines.end(), repeats.begin(), repeats.end());
    std::size_t kept = 0;
    std::erase_if(lines, [&](const ScalingLine* line) {
        return ++kept > maxLines && (selected == nullptr || line->front().run->record->implementation !=
                                                                selected->record->implementation);
    });
    return lines;
}

} // namespace

Plot historyPlot(const Group& group) {
    const bool timed = group.runs.front()->latencyNs().has_value();
    Plot plot{.x = {&scales::date, tr("Observed (UTC)")},
              .y = primaryAxis(group),
              .note = shown(historyLine(group))};
    const auto valuesOf = [&](const Run& run) {
        return QPointF(daysOf(run.record->observedAt.time),
                       timed ? run.latencyNs().value_or(1) : run.record->primary->value);
    };
    // The record's line runs on to the right, and nothing lies below it.
    const Series record{tr("took the record"), {shapes::square, 4.2, looks::accent}, Emphasis::Normal, true};
    const Series others{tr("other runs"), faintDot, Emphasis::Backdrop};
    const auto holders = recordHistory(group);
    QList<QPointF> steps;
    const Author* lastAuthor = nullptr;
    for (const Run* run : holders) {
        // A name stands where the record changed hands.
        const bool named = std::exchange(lastAuthor, run->author) != run->author || run == holders.back();
        plot.add(run->rank == 1 ? looks::latencyLeader() : record,
                 {steps.emplace_back(valuesOf(*run)), run->digest(),
                  !named ? "" : shown(holders.size() == 1 ? shortRunLabel(*run) : authorName(*run))});
    }
    // Far slower runs would press the steps flat.
    const double ceiling =
        timed && holders.size() > 1
            ? steps.front().y() * std::max(1.07, std::pow(steps.front().y() / steps.back().y(), 0.6))
            : HUGE_VAL;
    int above = 0;
    for (const Run* run : group.runs) {
        if (!run->rank || run->listedOnly || std::ranges::count(holders, run) > 0) {
            continue;
        }
        if (valuesOf(*run).y() > ceiling) {
            ++above;
        } else {
            plot.add(others, {valuesOf(*run), run->digest()});
        }
    }
    if (!holders.empty() && holders.back()->rank == 1) {
        // Months without a run would squeeze the steps, so only a lone record runs on to the last known day.
        const auto last =
            std::ranges::max(plot.points, {}, [](const PlotPoint& point) { return point.at.x(); });
        const bool lone = last.at.x() - steps.front().x() < 1 && holders.size() == 1;
        steps << QPointF(plot.x.inView.emplace_back(lone ? daysOf(group.knownUntil) : last.at.x()),
                         steps.back().y());
    }
    plot.addSteps({tr("the record"), {looks::accent}}, steps);
    if (above > 0) {
        plot.note += ' ' + tr("Not drawn: %1.").arg(toQt(counted(above, "much slower run")));
    }
    label(plot, tr("Record history"), group);
    return plot;
}

Plot scalingPlot(const Scaling& scaling, const Run* selected) {
    const auto lines = linesToDraw(scaling, selected);
    std::set<std::int64_t> values;
    for (const auto* line : lines) {
        std::ranges::transform(*line, std::inserter(values, values.end()), &ScalingPoint::at);
    }
    const bool logarithmic =
        !values.empty() && *values.begin() > 0 && *values.rbegin() / *values.begin() >= 4;
    Plot plot{.x = {logarithmic ? &scales::logCount : &scales::linear,
                    logarithmic ? tr("%1 (log scale)").arg(shown(scaling.axis)) : shown(scaling.axis)},
              .y = {&scales::logTime, tr("Latency (log scale)")},
              .note = shown(scaling.note)};
    plot.x.stops.assign(values.begin(), values.end());

    const bool oneAuthor = std::ranges::all_of(lines, [&](const ScalingLine* line) {
        return line->front().run->author == lines.front()->front().run->author;
    });
    bool averaged = false;
    for (const auto* line : lines) {
        const Marker marker = numberedMarker(plot.lines.size());
        std::map<std::int64_t, std::vector<double>> times;
        for (const auto& point : *line) {
            plot.add({.marker = marker}, {{static_cast<double>(point.at),
                                           times[point.at].emplace_back(point.run->latencyNs().value_or(1))},
                                          point.run->digest()});
        }
        QList<QPointF> path;
        for (const auto& [value, found] : times) {
            path << QPointF(static_cast<double>(value), geometricMean(found).value_or(1));
            averaged = averaged || found.size() > 1;
        }
        const Run& first = *line->front().run;
        plot.addPath({shown(oneAuthor ? implementationName(first) : runLabel(first)),
                      numberedStroke(plot.lines.size()), marker},
                     path);
    }
    if (averaged) {
        plot.note += ' ' + tr("Where cases share a value, a line passes through their geometric mean.");
    }
    if (lines.size() < scaling.lines.size()) {
        plot.note += ' ' + tr("Drawn: %1 of them, the leading authors' best first.").arg(lines.size());
    }
    label(plot, tr("Scaling"), *scaling.group);
    plot.title =
        shown(joined({tr("Scaling").toStdString(), scaling.group->title, scaling.group->setupLabel}));
    return plot;
}

Plot scalingSpeedupPlot(const Scaling& scaling, const Run& baseline) {
    const auto base =
        std::ranges::find(scaling.lines, baseline.record->implementation,
                          [](const ScalingLine& line) { return line.front().run->record->implementation; });
    if (base == scaling.lines.end()) {
        return {.note = tr("The baseline's implementation has no ranked run of these cases.") + ' ' +
                        shown(scaling.note)};
    }
    auto lines = linesToDraw(scaling, nullptr);
    std::erase(lines, &*base);
    Plot plot = speedupPlot(speedupsOf(scaling, lines, *base), true);
    plot.note += ' ' + shown(scaling.note);
    if (lines.size() + 1 < scaling.lines.size()) {
        plot.note += ' ' + tr("Drawn: %1 of them, the leading authors' best first.").arg(lines.size());
    }
    label(plot, tr("Speed-up"), *scaling.group);
    plot.title =
        shown(joined({tr("Speed-up").toStdString(), scaling.group->title, scaling.group->setupLabel}));
    return plot;
}

} // namespace ks
