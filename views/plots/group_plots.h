#pragma once

#include "models/session/selection.h"
#include "views/charts/plot.h"

namespace ks {

/// Every scored run that the filter selects, with the current group standing out.
Plot overviewPlot(const Found& found, const Group* current);
/// A group's scored runs, with those of its workload on other stacks.
Plot groupPlot(const Snapshot& snapshot, const Group* group);
/// A group in rank order: by latency, if it has no scores.
Plot rankingPlot(const Group* group, RankBy wanted);

/// Latency against score, with a group's runs if there is one.
Plot scorePlot(const Group* group, bool captioned);
/// Adds the geometric means of a problem's baselines and bounds to such a chart.
void addBounds(Plot& plot, const BoardProblem& problem);

/// For a group's primary measurement: logarithmic, if that is a time.
PlotAxis primaryAxis(const Group& group);
/// Gives a plot of one group its title and credit, and says in its note if the group is fictional.
void label(Plot& plot, const QString& kind, const Group& group);

} // namespace ks
