#include "models/reports/sheets/standings_sheets.h"

#include "models/base/text.h"
#include "models/reports/display.h"
#include "models/reports/sheets/run_columns.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using namespace field_types;

std::string titled(std::string_view title, RankBy basis) {
    return fmt::format("{} by {}", title, nameOf(basis));
}

/// The latency or the score of a run that the row is not about.
template <class Row, class Get>
void addFigure(SheetOf<Row>& sheet, const std::string& name, const std::string& heading, RankBy basis,
               Get run) {
    const bool byScore = basis == RankBy::Score;
    sheet
        .add(name + (byScore ? "SolScore" : "LatencyNs"), heading, byScore ? Score : Nanoseconds,
             [=](const Row& row) { return figureValue(std::invoke(run, row), basis); })
        .shownAs([=](const Row& row) { return figureOf(std::invoke(run, row), basis); });
}

AddColumns ownFigure(const std::string& heading, RankBy basis) {
    return [=](Sheet& sheet) {
        latencyColumn(basis == RankBy::Latency ? heading : "")(sheet);
        runColumn("solScore", basis == RankBy::Score ? heading : "")(sheet);
    };
}

int fieldOf(const Run* run, RankBy basis) {
    return basis == RankBy::Score && !run->group->leaderMissing ? run->group->scored : run->group->ranked;
}

std::string rankText(const Run* run, RankBy basis) {
    const auto rank = run->rankBy(basis);
    return rank ? fmt::format("{} of {}{}", *rank, fieldOf(run, basis), run->group->partial ? " known" : "")
                : "#1 missing";
}

std::string gapHelp(std::string_view other, RankBy basis) {
    return fmt::format("{} than {}, as a share of theirs",
                       basis == RankBy::Score ? "Less score" : "More time", other);
}

} // namespace

Sheet standingsSheet(std::vector<Standing> standings, const Entrant& me, RankBy basis) {
    const auto sourceNames = [](const Standing& standing) {
        std::vector<std::string> names;
        std::ranges::transform(standing.sources, std::back_inserter(names), &Source::name);
        return joined(names, ", ");
    };
    return SheetOf(titled("Standings", basis), std::move(standings))
        .creditedTo(&Standing::sources)
        .add("author", "Author", Text, [](const Standing& standing) { return standing.author->name; })
        .shownAs([me](const Standing& standing) {
            return standing.author->name + (me.includes(standing.author) ? " (me)" : "");
        })
        .add("project", "", Text, [](const Standing& standing) { return standing.author->project; })
        .add("", "Source", Text, sourceNames)
        .add("led", "Leads", Count, &Standing::led, "Groups in which they are #1, alone or tied")
        .add("entered", "Entered", Count, &Standing::entered,
             "Groups in which the search selects a rankable run of theirs")
        .add("contestedLed", "Contested leads", Count, &Standing::contestedLed,
             "Leads over at least one other author")
        .add("contestedEntered", "Contested entered", Count, &Standing::contestedEntered,
             "Groups entered in which two or more authors rank")
        .done("Counts of groups. A tie leads for both, and a group is contested when two or more authors "
              "rank in it.",
              basis == RankBy::Score ? "The search selects no run with a SOL score and a known author."
                                     : "The search selects no rankable run of a known author.");
}

Sheet bestRunsSheet(std::span<const Run* const> runs, const Entrant& entrant, RankBy basis) {
    auto best = bestRuns(runs, entrant, basis);
    const auto led = std::ranges::count_if(best, [&](const Run* run) { return run->rankBy(basis) == 1; });
    const auto note = fmt::format("{} leads {} of {} entered.", entrant.name(), groupedDigits(led),
                                  counted(std::ssize(best), "group"));
    const auto leaderOf = [basis](const Run* run) { return run->group->leaderBy(basis); };
    return SheetOf(titled("Best runs of " + entrant.name(), basis), std::move(best))
        .about(std::identity())
        .with(runColumn("digest", "Run", "run"))
        .with(groupColumns)
        .with(ownFigure("Best", basis))
        .add("rank", "Rank", Count, [basis](const Run* run) { return run->rankBy(basis); })
        .shownAs([basis](const Run* run) { return rankText(run, basis); })
        .add("of", "", Count, [basis](const Run* run) { return fieldOf(run, basis); })
        .add(
            "gapPercent", "Gap to #1", Percent,
            [=](const Run* run) {
                return leaderOf(run) != nullptr ? gapPercent(*run, *leaderOf(run), basis) : std::nullopt;
            },
            gapHelp("#1", basis))
        .add("leaderAuthor", "#1", Text, [=](const Run* run) { return authorOf(leaderOf(run)); })
        .add("partial", "", Flag, [](const Run* run) { return run->group->partial; })
        .done(note, fmt::format("The search selects no run of {} that ranks by {}.", entrant.name(),
                                nameOf(basis)));
}

Sheet absencesSheet(const Snapshot& snapshot, std::span<const Group* const> groups, const Entrant& entrant,
                    RankBy basis) {
    auto rows = absences(snapshot, groups, entrant, basis);
    const bool partial =
        std::ranges::any_of(rows, [](const Absence& absence) { return absence.group->partial; });
    const auto note = fmt::format(
        "{} of their sources, with no run of {}.{}", counted(std::ssize(rows), "group"), entrant.name(),
        partial ? " Where only the best few entries are known, they may have entered and ranked lower." : "");
    return SheetOf(titled("Not entered by " + entrant.name() + ", with #1", basis), std::move(rows))
        .about([basis](const Absence& absence) { return absence.group->leaderBy(basis); })
        .with(runColumn("digest", "Run", "leader"))
        .with(groupColumns)
        .with(runColumn("author", "#1", "leaderAuthor"))
        .with(ownFigure("To beat", basis))
        .add("enteredAs", "", Hash,
             [](const Absence& absence) {
                 return absence.enteredAs != nullptr ? std::optional(absence.enteredAs->key()) : std::nullopt;
             })
        .add(
            "", "Entered on", Text,
            [](const Absence& absence) {
                return absence.enteredAs != nullptr ? std::optional(absence.enteredAs->setupLabel)
                                                    : std::nullopt;
            },
            "Another setup on which they have entered this workload")
        .add("partial", "", Flag, [](const Absence& absence) { return absence.group->partial; })
        .done(note, fmt::format("The search selects no group of their sources that {} has not entered.",
                                entrant.name()));
}

Sheet headToHeadSheet(std::span<const Run* const> runs, const Entrant& me, const Entrant& rival,
                      RankBy basis) {
    using enum Duel::Outcome;
    auto duels = headToHead(runs, me, rival, basis);
    const auto count = [&](Duel::Outcome outcome) {
        return std::ranges::count(duels, outcome, &Duel::outcome);
    };
    const auto note = fmt::format("Of {} that both entered, {} is ahead in {}, level in {} and behind in {}.",
                                  counted(std::ssize(duels), "group"), me.name(), count(Ahead), count(Level),
                                  count(Behind));
    SheetOf sheet(titled(me.name() + " against " + rival.name(), basis), std::move(duels));
    sheet.about(&Duel::mine)
        .with(runColumn("digest", "Run", "run"))
        .with(groupColumns)
        .with(ownFigure(me.name(), basis))
        .add("rival", "", Hash, &Duel::theirs);
    addFigure(sheet, "rival", rival.name(), basis, &Duel::theirs);
    return sheet
        .add(
            "gapPercent", "Gap", Percent,
            [basis](const Duel& duel) { return gapPercent(*duel.mine, *duel.theirs, basis); },
            gapHelp(rival.name(), basis))
        .add("outcome", "Outcome", Text,
             [](const Duel& duel) {
                 return std::string(duel.outcome == Ahead   ? "ahead"
                                    : duel.outcome == Level ? "level"
                                                            : "behind");
             })
        .done(note, fmt::format("The search selects no group that both {} and {} entered.", me.name(),
                                rival.name()));
}

} // namespace ks
