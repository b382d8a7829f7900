#include "views/charts/trend_plots.h"

#include "models/analysis/names.h"
#include "models/analysis/ranking.h"
#include "models/items/qt_text.h"
#include "models/sheets/catalog_sheets.h"
#include "views/charts/plots.h"

#include <cmath>
#include <map>
#include <set>

namespace ks {
namespace {

/// More can't be told apart.
constexpr std::size_t maxLines = 5;

QString tr(const char* text) {
    return QObject::tr(text);
}

double daysOf(Time time) {
    return std::chrono::duration<double, std::chrono::days::period>(time.time_since_epoch()).count();
}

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
    Plot plot{
        .x = {Scale::Date, tr("Observed (UTC)")}, .y = primaryAxis(group), .note = shown(historyLine(group))};
    const auto placeOf = [&](const Run& run) {
        return QPointF(daysOf(run.record->observedAt.time),
                       timed ? std::log10(run.latencyNs().value_or(1)) : run.record->primary->value);
    };
    const auto holders = recordHistory(group);
    PlotGuide steps{Guide::Record};
    const Author* lastAuthor = nullptr;
    for (const Run* run : holders) {
        const QPointF at = placeOf(*run);
        if (!steps.points.isEmpty()) {
            steps.points << QPointF(at.x(), steps.points.back().y());
        }
        steps.points << at;
        // A name stands where the record changed hands.
        const bool named = std::exchange(lastAuthor, run->author) != run->author || run == holders.back();
        plot.points.push_back(
            {at, run->rank == 1 ? Marker::LatencyLeader : Marker::Record, run->digest(),
             !named ? "" : shown(holders.size() == 1 ? shortRunLabel(*run) : authorName(*run))});
    }
    int above = 0;
    for (const Run* run : group.runs) {
        if (!run->rank || run->listedOnly || std::ranges::count(holders, run) > 0) {
            continue;
        }
        // Far slower runs would press the steps flat.
        const double first = steps.points.front().y();
        if (timed && holders.size() > 1 &&
            placeOf(*run).y() > first + std::max(0.03, (first - steps.points.back().y()) * 0.6)) {
            ++above;
        } else {
            plot.points.push_back({placeOf(*run), Marker::NoRecord, run->digest()});
        }
    }
    if (!holders.empty() && holders.back()->rank == 1) {
        // Months without a run would squeeze the steps, so only a lone record runs on to the last known day.
        const auto last =
            std::ranges::max(plot.points, {}, [](const PlotPoint& point) { return point.at.x(); });
        const bool lone = last.at.x() - steps.points.front().x() < 1 && holders.size() == 1;
        steps.points << QPointF(lone ? daysOf(group.knownUntil) : last.at.x(), steps.points.back().y());
        plot.xInView.push_back(steps.points.back().x());
    }
    if (steps.points.size() > 1) {
        plot.guides.push_back(steps);
    }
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
    Plot plot{.x = {logarithmic ? Scale::LogCount : Scale::Linear,
                    logarithmic ? tr("%1 (log scale)").arg(shown(scaling.axis)) : shown(scaling.axis)},
              .y = {Scale::LogTime, tr("Latency (log scale)")},
              .note = shown(scaling.note)};
    plot.x.stops.assign(values.begin(), values.end());
    const auto xOf = [&](std::int64_t value) {
        return logarithmic ? std::log10(value) : static_cast<double>(value);
    };

    const bool oneAuthor = std::ranges::all_of(lines, [&](const ScalingLine* line) {
        return line->front().run->author == lines.front()->front().run->author;
    });
    bool averaged = false;
    for (const auto* line : lines) {
        std::map<std::int64_t, std::vector<double>> heights;
        for (const auto& point : *line) {
            const double y = heights[point.at].emplace_back(std::log10(point.run->latencyNs().value_or(1)));
            plot.points.push_back({{xOf(point.at), y},
                                   Marker::Series,
                                   point.run->digest(),
                                   {},
                                   static_cast<int>(plot.series.size())});
        }
        PlotSeries& series = plot.series.emplace_back(PlotSeries{
            shown(oneAuthor ? implementationName(*line->front().run) : runLabel(*line->front().run))});
        for (const auto& [value, ys] : heights) {
            series.path << QPointF(xOf(value), std::accumulate(ys.begin(), ys.end(), 0.0) /
                                                   static_cast<double>(ys.size()));
            averaged = averaged || ys.size() > 1;
        }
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

} // namespace ks
