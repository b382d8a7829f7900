#pragma once

#include "models/catalog/standings.h"
#include "models/reports/sheets/sheet.h"

namespace ks {

/// Authors are given by keyOf(). One that is not there falls back on "me", and then on the first.
struct StandingsChoice {
    enum class Table { BestRuns, NotEntered, HeadToHead };

    std::string author;
    Table table = Table::BestRuns;
    std::string rival;
};

/// The standings, and the own table of one author among them.
struct StandingsView {
    Entrant me;
    std::vector<Standing> standings;
    std::optional<std::size_t> picked;
    Entrant entrant;              ///< All of "me", if the picked author is one of them.
    std::vector<Standing> rivals; ///< For a head to head: those met in the most groups first.
    std::size_t rival = 0;
    Sheet table;
};

/// `runs` and `groups` are those that a search selects.
StandingsView standingsView(const Snapshot& snapshot, std::span<const Run* const> runs,
                            std::span<const Group* const> groups, const Entrant& me,
                            const StandingsChoice& choice, RankBy basis);

} // namespace ks
