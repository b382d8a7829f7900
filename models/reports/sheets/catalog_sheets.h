#pragma once

#include "models/catalog/comparison.h"
#include "models/catalog/history.h"
#include "models/catalog/scaling.h"
#include "models/reports/sheets/sheet.h"

// Sheets of runs and groups. Scripts depend on their columns' names: add more, but never rename one.
namespace ks {

Sheet runsSheet(std::string title, std::vector<const Run*> runs);
Sheet groupsSheet(std::vector<const Group*> groups);
Sheet comparisonSheet(const Comparison& comparison);
Sheet historySheet(std::span<const Group* const> groups);
Sheet scalingSheet(const Scaling& scaling);
Sheet openingsSheet(std::span<const Group* const> groups, RankBy basis, Time now);

/// "The record fell 11 times, from 1.20 ms to 14.1 µs, between 2025-12-20 and 2026-01-19."
std::string historyLine(const Group& group);

} // namespace ks
