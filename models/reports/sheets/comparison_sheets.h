#pragma once

#include "models/reports/sheets/sheet.h"
#include "models/trials/gate.h"
#include "models/trials/lineup.h"
#include "models/trials/trial_comparison.h"

// Trials against each other, case by case.
namespace ks {

/// In these two, an item is a place in `cases`. Columns that no case has a value for are not shown.
Sheet trialComparisonSheet(const TrialComparison& comparison);
Sheet gateSheet(const TrialComparison& comparison, const GateResult& result);

/// An item is a place in `rows`, which are the lineup's own or along a parameter. Its note is headlineOf().
Sheet lineupSheet(const Lineup& lineup, std::vector<LineupRow> rows);
/// What the best of each case would come to together.
std::string headlineOf(const Lineup& lineup);

} // namespace ks
