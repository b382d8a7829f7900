#pragma once

#include "models/trials/parameters.h"
#include "views/charts/plot.h"

#include <set>

// What the charts of the user's own results share.
namespace ks {

struct Source;

Series ownSeries(bool stressed);
QString creditOf(const std::set<const Source*>& sources);
/// Adds a row named by the values alone, as the axis names what they are. Returns its number.
double addRow(Plot& plot, const Parameters& parameters);
/// Says on the axis of time that the trials' times are not drawn as they were measured.
void markCalibration(PlotAxis& axis, const std::set<double>& factors);
/// How many of the cases got no row, to append to a note.
QString leftOutNote(std::size_t cases, const Plot& plot);

} // namespace ks
