#pragma once

#include "models/records/digest.h"

#include <QList>
#include <QPointF>
#include <QString>

#include <vector>

// What a chart shows, apart from how it is drawn.
namespace ks {

enum class Scale {
    LogTime,  ///< log10 of nanoseconds.
    LogCount, ///< log10 of a whole number.
    Linear,
    Date, ///< Days since 1970.
    Rows, ///< Row n lies at -n, so that the first is on top.
};

struct PlotAxis {
    Scale scale = Scale::Linear;
    QString title;
    QStringList rowNames;            ///< Shown when there is room for all in view,
    QStringList rowRanks;            ///< and otherwise some of these.
    std::vector<std::int64_t> stops; ///< The values that occur on a LogCount axis, ascending.
};

/// In the order of painting. Each has its own shape, so colour is never the only signal.
enum class Marker {
    Other,
    NoRecord,
    Fictional,
    OtherSetup,
    Series,
    Member,
    Record,
    ScoreLeader,
    LatencyLeader,
    Selected
};

struct PlotPoint {
    QPointF at;
    Marker marker = Marker::Member;
    Digest run;
    QString caption; ///< Written beside it, where there is room.
    int series = 0;  ///< Its place in Plot::series, which gives a Series marker its shape and colour.
};

enum class Guide { ParetoFront, Record, Baseline, Leader };

/// The Pareto front and the record are paths; a baseline has one point, for its y; a leader's line one, for
/// its x.
struct PlotGuide {
    Guide kind = Guide::ParetoFront;
    QList<QPointF> points;
};

/// A named line.
struct PlotSeries {
    QString name;
    QList<QPointF> path;
};

struct Plot {
    PlotAxis x;
    PlotAxis y;
    std::vector<PlotPoint> points;
    std::vector<PlotGuide> guides;
    std::vector<PlotSeries> series;
    QString note;  ///< How to read it, or why it is empty.
    QString title; ///< This and the credit are for a chart that leaves the window.
    QString credit;
};

} // namespace ks
