// Serving results in words, for the window and a terminal alike.
#pragma once

#include "models/reports/run_report.h"
#include "models/serving/cohorts.h"

namespace ks {

inline constexpr std::string_view notComparableAcross =
    "Not comparable: these ran on other hardware, on other numbers of accelerators and in other rounds.";

/// "1,660.71 tokens/s", with the digits that were published. It is never divided by the accelerators.
std::string throughputText(const ServingRun& run);

/// "Rank 2 of 13", or why it has none.
std::string standingLine(const ServingRun& run);

/// "Dell · PowerEdge XE9680"
std::string runLabel(const ServingRun& run);

/// What the result repeats wherever it is shown: "v5.1 · closed · entry v5.1/5.1-0001".
std::string entryText(const ServingRun& run);

std::vector<ReportSection> reportOn(const ServingRun& run);

std::string citation(const ServingRun& run, Time accessed);
std::string bibtexCitation(const ServingRun& run, Time accessed);

} // namespace ks
