#include "views/charts/plot.h"

#include <algorithm>

namespace ks {
namespace {

/// The values' range with room around it for markers and captions.
std::pair<double, double> padded(double low, double high, const PlotAxis& axis, double share) {
    const double spread = high - low;
    const double room = axis.hasRows()  ? rowMargin(spread)
                        : spread > 1e-9 ? spread * share
                                        : axis.scale->roomAround(high);
    return {low - room, high + room};
}

} // namespace

void Plot::add(const Series& look, PlotPoint point) {
    const bool asBefore = !points.empty() && series[points.back().series] == look;
    point.series = asBefore ? points.back().series
                            : static_cast<std::size_t>(std::ranges::find(series, look) - series.begin());
    if (point.series == series.size()) {
        series.push_back(look);
    }
    point.values = point.at;
    point.at = placeOf(point.values);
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

QRectF Plot::viewOf(std::span<const PlotPoint> shown) const {
    if (shown.empty()) {
        return {0, 0, 1, 1};
    }
    std::vector<double> xs;
    std::vector<double> ys;
    std::ranges::transform(x.inView, std::back_inserter(xs), x.scale->placeOf);
    std::ranges::transform(y.inView, std::back_inserter(ys), y.scale->placeOf);
    for (const auto& point : shown) {
        xs.push_back(point.at.x());
        ys.push_back(point.at.y());
    }
    const auto across = std::ranges::minmax(xs);
    const auto up = std::ranges::minmax(ys);
    const bool few = shown.size() < 50;
    auto [left, right] = padded(across.min, across.max, x, few ? 0.14 : 0.04);
    const auto [bottom, top] = padded(up.min, up.max, y, few ? 0.16 : 0.07);
    if (std::ranges::any_of(series, [](const Series& one) { return one.barThickness > 0; })) {
        left = 0;
        right = std::max(across.max, 1e-9) * 1.3; // Room for a caption.
    }
    return {left, bottom, right - left, top - bottom};
}

} // namespace ks
