#pragma once

#include "models/catalog/fields.h"

// How values and standings read, in the window and on a terminal alike.
namespace ks {

/// Stands for a value that is missing.
inline constexpr std::string_view missingValue = "–";

/// "812 ns", "279.4 µs", "1.53 ms"
std::string formatDuration(double nanoseconds);
/// "1,024 GB/s", "12.35 TFLOP/s"
std::string formatAmount(double value, std::string_view unit);
std::string formatMeasurement(const Measurement& measurement);
std::string formatPrimary(const Run& run);
std::string formatScore(double score);
/// "1.24×", with more digits where two would hide a difference.
std::string formatRatio(double ratio);
/// "1.24× faster", "1.08× slower" or "as fast", from a time divided by another.
std::string formatPace(double timeRatio);
/// "19.3%", likewise.
std::string formatPercent(double fraction);
std::string ordinal(std::int64_t number);
/// For people: rounded, with its unit.
std::string displayText(const FieldValue& value, FieldType type);
template <class Item>
std::string displayText(const Item& item, const FieldOf<Item>& field) {
    return displayText(field.get(item), field.type);
}

/// "compile error"
std::string statusText(Status status);
/// "latency" or "SOL score"
std::string_view nameOf(RankBy basis);

/// "median", "geometric mean" or "statistic not stated": what a measurement of this run is.
std::string statisticText(const Run& run, const Measurement& measurement);
/// "observed 2026-05-11", or "in the official ranking of 2026-11-20" for a run without a date.
std::string dateText(const Run& run);
/// What its published speed-up is over: "baseline", the one that SOL scores rest on, or its source's
/// "reference".
std::string_view yardstickOf(const RunRecord& run);
/// "SOL 0.4120 · 1.41× slower than the baseline · 0/16 cases faster", or as much of it as was published.
std::string sourceLine(const RunRecord& run);
/// "Rank 2 of 3 known by latency · 3rd by SOL score", or why the run has no rank.
std::string standingLine(const Run& run);
/// "2026-11-20 · Forged timing · by Example". Empty unless it is retracted.
std::string retractionText(const RunReview& review);
/// "3 runs", "3 known runs", "2 failed runs"
std::string runCount(const Group& group);
/// "#1", or in a partial group "the best known".
std::string_view leaderTitle(const Group& group);
/// Says that a partial group's #1 is only the best known. Empty for any other group.
std::string partialText(const Group& group);
/// Says that the group's #1 is missing, and how that is known.
std::string missingLeaderText(const Group& group);

} // namespace ks
