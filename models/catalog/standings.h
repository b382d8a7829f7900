#pragma once

#include "models/catalog/authors.h"

// Who enters and who leads. `runs` are those that a search selects, group by group; ranks stay the library's.
namespace ks {

/// Counts of groups. A tie leads for both.
struct Standing {
    const Author* author = nullptr;
    int entered = 0;
    int led = 0;
    int contestedEntered = 0;
    int contestedLed = 0;
    std::vector<const Source*> sources;
};

/// Most groups led first. By score, groups without scores don't count.
std::vector<Standing> standingsOf(std::span<const Run* const> runs, RankBy basis);

/// How far a run is behind another, as a share of the other's time or score. Negative when it is ahead.
std::optional<double> gapPercent(const Run& run, const Run& other, RankBy basis);

/// The entrant's best run in each group.
std::vector<const Run*> bestRuns(std::span<const Run* const> runs, const Entrant& entrant, RankBy basis);

/// A ranked group that holds no run of the entrant's.
struct Absence {
    const Group* group = nullptr;
    const Group* enteredAs = nullptr; ///< Another with that workload, which does hold one.
};

/// Only of the sources that the entrant has entered at all.
std::vector<Absence> absences(const Snapshot& snapshot, std::span<const Group* const> groups,
                              const Entrant& entrant, RankBy basis);

/// Two entrants' best runs of one group.
struct Duel {
    enum class Outcome { Ahead, Level, Behind };

    const Run* mine = nullptr;
    const Run* theirs = nullptr;
    Outcome outcome = Outcome::Level;
};

std::vector<Duel> headToHead(std::span<const Run* const> runs, const Entrant& me, const Entrant& rival,
                             RankBy basis);

} // namespace ks
