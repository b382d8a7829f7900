#include "models/reports/sheets/standings_view.h"

#include "models/reports/sheets/standings_sheets.h"

#include <algorithm>
#include <unordered_set>

namespace ks {
namespace {

std::size_t placeOf(const std::vector<Standing>& standings, const std::string& key, const Entrant& me) {
    const auto claim = [&](const Standing& standing) {
        return keyOf(*standing.author) == key ? 2 : me.includes(standing.author) ? 1 : 0;
    };
    return static_cast<std::size_t>(std::ranges::max_element(standings, {}, claim) - standings.begin());
}

std::vector<Standing> rivalsOf(std::span<const Run* const> runs, const Entrant& entrant, RankBy basis) {
    std::unordered_set<const Group*> entered;
    for (const Run* run : bestRuns(runs, entrant, basis)) {
        entered.insert(run->group);
    }
    std::vector<const Run*> beside;
    std::ranges::copy_if(runs, std::back_inserter(beside), [&](const Run* run) {
        return entered.contains(run->group) && !entrant.includes(run->author);
    });
    auto rivals = standingsOf(beside, basis);
    std::ranges::stable_sort(rivals, std::greater(), &Standing::entered);
    return rivals;
}

} // namespace

StandingsView standingsView(const Snapshot& snapshot, std::span<const Run* const> runs,
                            std::span<const Group* const> groups, const Entrant& me,
                            const StandingsChoice& choice, RankBy basis) {
    StandingsView view{me, standingsOf(runs, basis)};
    if (view.standings.empty()) {
        return view;
    }
    view.picked = placeOf(view.standings, choice.author, me);
    const Author* author = view.standings[*view.picked].author;
    view.entrant = me.includes(author) ? me : Entrant{{author}};
    if (choice.table == StandingsChoice::Table::BestRuns) {
        view.table = bestRunsSheet(runs, view.entrant, basis);
    } else if (choice.table == StandingsChoice::Table::NotEntered) {
        view.table = absencesSheet(snapshot, groups, view.entrant, basis);
    } else if (view.rivals = rivalsOf(runs, view.entrant, basis); view.rivals.empty()) {
        view.table.emptyText =
            "No other author ranks in their groups, among the runs that the search selects.";
    } else {
        view.rival = placeOf(view.rivals, choice.rival, me);
        view.table = headToHeadSheet(runs, view.entrant, {{view.rivals[view.rival].author}}, basis);
    }
    return view;
}

} // namespace ks
