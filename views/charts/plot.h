#pragma once

#include "models/records/digest.h"

#include <QList>
#include <QPointF>
#include <QString>

#include <optional>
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
    Bound,
    Published,
    Uncertain,
    Changed,
    Member,
    Record,
    OwnOther,
    ScoreLeader,
    LatencyLeader,
    Own,
    Selected
};

struct PlotPoint {
    QPointF at;
    Marker marker = Marker::Member;
    Digest run;
    QString caption; ///< Written beside it, where there is room.
    int series = 0;  ///< Its place in Plot::series, which gives a Series marker its shape and colour.
    /// A point that is no run has these two, and a key of its own in place of the run's digest.
    std::optional<std::int64_t> item;
    QString tip;
};

enum class Guide {
    // Paths.
    ParetoFront,
    Record,
    OwnBest,
    // Level lines, with one point for their y.
    Baseline,
    LeaderLevel,
    WhatIfScore,
    // Upright lines, with one point for their x.
    Leader,
    BaselineTime,
    BoundTime,
    OwnTime,
    WhatIfTime,
    NoChange,
};

constexpr bool isPath(Guide guide) {
    return guide < Guide::Baseline;
}
constexpr bool isUpright(Guide guide) {
    return guide >= Guide::Leader;
}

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
    /// What the whole view takes in, beside the points.
    std::vector<double> xInView;
    std::vector<double> yInView;
    QString note;  ///< How to read it, or why it is empty.
    QString title; ///< This and the credit are for a chart that leaves the window.
    QString credit;
};

} // namespace ks
