#pragma once

#include "models/reports/sheets/sheet.h"

// Columns that many sheets share. Each reads the run that its row is about, so about() comes first.
namespace ks {

using AddColumns = std::function<void(Sheet&)>;

/// A field of fields.h, under its own name unless `name` gives another.
AddColumns runColumn(std::string_view field, std::string heading, std::string name = {});
/// `latencyNs`, shown as the primary measurement.
AddColumns latencyColumn(std::string heading);
/// `author`, shown so that one author's runs in a group can be told apart.
void authorColumn(Sheet& sheet);
/// The group's key, operation, workload and setup.
void groupColumns(Sheet& sheet);

/// The latency or the score, for people.
std::string figureOf(const Run* run, RankBy basis);
std::optional<double> figureValue(const Run* run, RankBy basis);
std::optional<std::string> authorOf(const Run* run);

} // namespace ks
