#pragma once

#include "views/charts/plot.h"

#include <QPen>

class QPainter;

// How points and guides look, on the chart and in its legend.
namespace ks {

void paintMarker(QPainter& painter, QPointF at, Marker marker, int series = 0);
QPen penOf(Guide guide);
QPen penOfSeries(int series);

QString nameOf(Marker marker);
QString nameOf(Guide guide);

} // namespace ks
