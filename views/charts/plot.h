#pragma once

#include "models/base/digest.h"
#include "views/charts/markers.h"
#include "views/charts/scales.h"

#include <QPointF>
#include <QRectF>

#include <optional>
#include <span>
#include <variant>

// What a chart shows, apart from how it is drawn: series of points, and lines, on two scales.
namespace ks {

/// What a point stands for, by which it is picked and selected: a run, or a number that its chart explains.
using PointKey = std::variant<std::monostate, Digest, std::int64_t>;

/// In the order of painting.
enum class Emphasis : std::uint8_t {
    Backdrop, ///< Any number of faint dots.
    Muted,
    Normal,
    Strong, ///< Captioned even in a crowd.
};

/// Points of one look.
struct Series {
    QString name; ///< For the legend, which leaves out one without.
    Marker marker = faintDot;
    Emphasis emphasis = Emphasis::Normal;
    bool captionsBelow = false;
    double barThickness = 0; ///< In rows. With any, each point ends a bar that starts at 0.
    float barOpacity = 0.35F;

    friend bool operator==(const Series&, const Series&) = default;
};

struct LineStyle {
    QString name;
    Stroke stroke;
    std::optional<Marker> marker; ///< Of the points on it, for the legend.

    friend bool operator==(const LineStyle&, const LineStyle&) = default;
};

struct PlotPoint {
    QPointF at; ///< Its values, which Plot::add() turns into places.
    PointKey key;
    QString caption; ///< Written beside it, where there is room.
    QString tip;     ///< Without one, the view's describer is asked.
    std::size_t series = 0;
    QPointF values; ///< As they were given.
};

struct PlotLine {
    enum Course : std::uint8_t { Path, Level, Upright, Bars, Arrows };

    LineStyle style;
    Course course = Path;
    QList<QPointF> places; ///< A level or upright line has one, and each of the bars and arrows two.
};

/// Set the axes' scales first: the methods take plain values, and place them by those.
struct Plot {
    PlotAxis x;
    PlotAxis y;
    QString note;  ///< How to read it, or why it is empty.
    QString title; ///< This and the credit are for a chart that leaves the window.
    QString credit;
    std::vector<Series> series;
    std::vector<PlotPoint> points;
    std::vector<PlotLine> lines;

    void add(const Series& look, PlotPoint point);
    void addPath(const LineStyle& style, const QList<QPointF>& values);
    /// A path that keeps each y until the next x, as nothing was measured in between.
    void addSteps(const LineStyle& style, const QList<QPointF>& values);
    /// From each value to the next, in pairs. A plot has one such set.
    void addBars(const LineStyle& style, const QList<QPointF>& values);
    /// Likewise, with a head at each second value.
    void addArrows(const LineStyle& style, const QList<QPointF>& values);
    void addLevel(const LineStyle& style, double yValue);
    void addUpright(const LineStyle& style, double xValue);

    /// The view that holds these of its points, in places.
    QRectF viewOf(std::span<const PlotPoint> shown) const;

    QPointF placeOf(QPointF values) const {
        return {x.scale->placeOf(values.x()), y.scale->placeOf(values.y())};
    }
};

} // namespace ks
