#include "views/charts/plot.h"

#include <algorithm>

namespace ks {

void Plot::add(const Series& look, PlotPoint point) {
    const bool asBefore = !points.empty() && series[points.back().series] == look;
    point.series = asBefore ? points.back().series
                            : static_cast<std::size_t>(std::ranges::find(series, look) - series.begin());
    if (point.series == series.size()) {
        series.push_back(look);
    }
    point.at = placeOf(point.at);
    points.push_back(std::move(point));
}

void Plot::addPath(const LineStyle& style, const QList<QPointF>& values) {
    PlotLine& line = lines.emplace_back(PlotLine{style});
    for (const QPointF value : values) {
        line.places << placeOf(value);
    }
}

void Plot::addSteps(const LineStyle& style, const QList<QPointF>& values) {
    QList<QPointF> corners;
    for (const QPointF value : values) {
        if (!corners.isEmpty()) {
            corners << QPointF(value.x(), corners.back().y());
        }
        corners << value;
    }
    if (corners.size() > 1) {
        addPath(style, corners);
    }
}

void Plot::addBars(const LineStyle& style, const QList<QPointF>& values) {
    if (!values.isEmpty()) {
        addPath(style, values);
        lines.back().course = PlotLine::Bars;
    }
}

void Plot::addArrows(const LineStyle& style, const QList<QPointF>& values) {
    if (!values.isEmpty()) {
        addPath(style, values);
        lines.back().course = PlotLine::Arrows;
    }
}

void Plot::addLevel(const LineStyle& style, double yValue) {
    lines.push_back({style, PlotLine::Level, {{0, y.scale->placeOf(yValue)}}});
}

void Plot::addUpright(const LineStyle& style, double xValue) {
    lines.push_back({style, PlotLine::Upright, {{x.scale->placeOf(xValue), 0}}});
}

} // namespace ks
