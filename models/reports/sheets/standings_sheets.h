#pragma once

#include "models/catalog/standings.h"
#include "models/reports/sheets/sheet.h"

// Sheets of authors. Scripts depend on their columns' names: add more, but never rename one.
namespace ks {

Sheet standingsSheet(std::vector<Standing> standings, const Entrant& me, RankBy basis);
Sheet bestRunsSheet(std::span<const Run* const> runs, const Entrant& entrant, RankBy basis);
Sheet absencesSheet(const Snapshot& snapshot, std::span<const Group* const> groups, const Entrant& entrant,
                    RankBy basis);
Sheet headToHeadSheet(std::span<const Run* const> runs, const Entrant& me, const Entrant& rival,
                      RankBy basis);

} // namespace ks
