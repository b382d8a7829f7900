#pragma once

#include "models/trials/gate.h"
#include "models/trials/trial_comparison.h"
#include "models/trials/trial_diff.h"

// What changed from one trial to another, in words.
namespace ks {

/// "trial 7", or its title if no library has it.
std::string trialLabel(const TrialHead& trial);

std::string headlineOf(const TrialChange& change);
/// "3 faster · 1 slower · 12 within noise", and what the reader should know.
std::string tallyOf(const TrialChange& change);
/// Those two, and against KernelBench's baseline its fast_p.
std::string summaryOf(const TrialChange& change);
/// A time, or with a unit the throughput that is its inverse.
std::string costText(double cost, const std::optional<std::string>& throughputUnit);
std::string verdictText(const TrialChange& change, const CaseChange& item);
/// "1.22 to 1.28"
std::string intervalText(const Interval& interval);
/// "1.25× slower ±2%", or without repeats just the pace.
std::string shiftText(const Shift& shift);

/// "4 cases slower", "1 case fails": why it fails the gate, in brief. Empty if it doesn't.
std::string regressionText(const GateResult& result);
/// A sentence for each thing that fails the gate, and then for each that might have.
std::vector<std::string> reasonsOf(const TrialComparison& comparison, const GateResult& result);

/// "1 file changed: 2 lines removed, 3 added · also compiler flags", or why there is nothing to show.
std::string summaryOf(const TrialDiff& diff, const Trial& first, const Trial& second);
/// With its mark, and with control characters made visible.
std::string lineText(const DiffLine& line);

} // namespace ks
