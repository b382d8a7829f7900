#pragma once

#include "models/trials/trial_id.h"
#include "views/charts/plot.h"

// The charts of trials against each other. A point's key is a trial's id in the first, and else a row's
// place.
namespace ks {

struct Lineup;
struct LineupRow;
struct TrialComparison;
struct TrialProgress;

enum class ProgressAxis : std::uint8_t { Version, Date };

/// There must be a step. Its points have no tips, as there may be tens of thousands: ask tipOf().
Plot progressPlot(const TrialProgress& progress, TrialId current, ProgressAxis axis);
Plot comparisonPlot(const TrialComparison& comparison);
/// Rows that each have one positive whole number lie along it. Any others are drawn against their best.
Plot lineupPlot(const Lineup& lineup, const std::vector<LineupRow>& rows);

} // namespace ks
