#pragma once

#include "models/records/digest.h"

#include <QList>
#include <QPointF>
#include <QString>

#include <vector>

// What a chart shows, apart from how it is drawn.
namespace ks {

enum class Scale {
    LogTime, ///< log10 of nanoseconds.
    Linear,
    Rows, ///< Row n lies at -n, so that the first is on top.
};

struct PlotAxis {
    Scale scale = Scale::Linear;
    QString title;
    QStringList rowNames; ///< Shown when there is room for all in view,
    QStringList rowRanks; ///< and otherwise some of these.
};

/// In the order of painting. Each has its own shape, so colour is never the only signal.
enum class Marker { Other, Fictional, OtherSetup, Member, ScoreLeader, LatencyLeader, Selected };

struct PlotPoint {
    QPointF at;
    Marker marker = Marker::Member;
    Digest run;
    QString caption; ///< Written beside it, where there is room.
};

enum class Guide { ParetoFront, Baseline, Leader };

/// The Pareto front is a path; a baseline has one point, for its y; a leader's line one, for its x.
struct PlotGuide {
    Guide kind = Guide::ParetoFront;
    QList<QPointF> points;
};

struct Plot {
    PlotAxis x;
    PlotAxis y;
    std::vector<PlotPoint> points;
    std::vector<PlotGuide> guides;
    QString note; ///< How to read it, or why it is empty.
};

} // namespace ks
