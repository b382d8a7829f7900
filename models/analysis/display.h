#pragma once

#include "models/analysis/snapshot.h"

// How values and standings read, in the window and on a terminal alike.
namespace ks {

/// Stands for a value that is missing.
inline constexpr std::string_view missingValue = "–";

/// "812 ns", "279.4 µs", "1.53 ms"
std::string formatDuration(double nanoseconds);
std::string formatMeasurement(const Measurement& measurement);
std::string formatPrimary(const Run& run);
std::string formatScore(double score);
/// "1.24×", with more digits where two would hide a difference.
std::string formatRatio(double ratio);
/// "19.3%", likewise.
std::string formatPercent(double fraction);
std::string ordinal(std::int64_t number);
/// "compile error"
std::string statusText(Status status);
/// "latency" or "SOL score"
std::string_view nameOf(RankBy basis);

/// "SOL 0.4120 · 0.71× reference · 0/16 cases faster", or as much of it as was published.
std::string sourceLine(const RunRecord& run);
/// "Rank 2 of 3 known by latency · 3rd by SOL score", or why the run has no rank.
std::string standingLine(const Run& run);
/// "2026-11-20 · Forged timing · by Example". Empty unless it is retracted.
std::string retractionText(const RunReview& review);
/// "3 runs", "3 known runs", "2 failed runs"
std::string runCount(const Group& group);
/// Says that the group's #1 is missing, and how that is known.
std::string missingLeaderText(const Group& group);

} // namespace ks
