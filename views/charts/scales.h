#pragma once

#include <QStringList>

#include <algorithm>
#include <chrono>
#include <vector>

namespace ks {

struct PlotAxis;

struct Tick {
    double at = 0;
    QString label;
};

struct Span {
    double from = 0;
    double to = 1;
    double pixels = 1; ///< The length of the axis.

    double pixelsPer(double distance) const { return distance / (to - from) * pixels; }
};

/// How values lie along an axis. Spans and ticks are in places, which are evenly spaced on the screen.
struct Scale {
    double (*placeOf)(double value);
    /// Round values within the span, ascending and at least `gap` pixels apart.
    std::vector<Tick> (*ticks)(const PlotAxis& axis, Span span, double gap);
    /// How far the view reaches on each side, if all points are at this place.
    double (*roomAround)(double place);
};

namespace scales {
extern const Scale linear;
extern const Scale whole;   ///< Of whole numbers from 1.
extern const Scale logTime; ///< Of nanoseconds.
extern const Scale logNumber;
extern const Scale logBytes;
extern const Scale logCount; ///< Of whole numbers, which the axis lists in `stops`.
extern const Scale date;     ///< Of daysOf().
extern const Scale rows;     ///< Of a row's number, with row 0 on top. A chart zooms and pans by whole rows.
} // namespace scales

/// Since 1970.
inline double daysOf(std::chrono::sys_time<std::chrono::microseconds> time) {
    return std::chrono::duration<double, std::chrono::days::period>(time.time_since_epoch()).count();
}

/// The room above and below so many rows.
inline double rowMargin(double rows) {
    return std::max(0.6, rows * 0.06);
}

struct PlotAxis {
    const Scale* scale = &scales::linear;
    QString title;
    QStringList rowNames;            ///< Shown when there is room for all in view,
    QStringList rowRanks;            ///< and otherwise some of these.
    std::vector<std::int64_t> stops; ///< Ascending.
    std::vector<double> inView;      ///< Values that the whole view takes in, beside the points.

    bool hasRows() const { return scale == &scales::rows; }
    /// Returns its number.
    double addRow(const QString& name, const QString& rank);
    std::vector<Tick> ticks(Span span, double gap) const;
};

} // namespace ks
