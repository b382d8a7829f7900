#pragma once

#include "views/charts/plot.h"

namespace ks {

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

/// Round values within the span, ascending and at least `gap` pixels apart.
std::vector<Tick> ticksFor(const PlotAxis& axis, Span span, double gap);

} // namespace ks
