#include "views/publishing/run_pages.h"

#include "models/catalog/names.h"
#include "models/library/catalog_store.h"
#include "models/library/library.h"
#include "models/limits/limits.h"
#include "models/reports/comparison_report.h"
#include "models/reports/display.h"
#include "models/reports/problem_text.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/reports/sheets/problem_sheets.h"
#include "models/session/qt_text.h"
#include "views/plots/group_plots.h"
#include "views/plots/roofline_plots.h"
#include "views/plots/run_tips.h"
#include "views/publishing/web_chart.h"

#include <fmt/format.h>

namespace ks {
namespace {

/// Beyond so many, groups get no chart and table of their own.
constexpr std::size_t mostGroupsInDetail = 12;
constexpr std::size_t mostAnswers = 5;
/// A run takes about 1.2 kB of a page.
constexpr std::int64_t mostRuns = 10'000;

using Runs = std::vector<const Run*>;

void addRunChart(WebPage& page, const Plot& plot, const Snapshot& snapshot) {
    addChart(page, plot, [&](const PointKey& key) {
        const auto* digest = std::get_if<Digest>(&key);
        return digest != nullptr ? tipOfRun(snapshot, *digest) : QString();
    });
}

std::string leaderAnswer(const Group& group, RankBy wanted) {
    const RankBy basis = group.usable(wanted);
    const Run* leader = group.leaderBy(basis);
    if (leader == nullptr) {
        return group.label() + ": no run is known to lead.";
    }
    return fmt::format("{}: {} by {} is {}, at {}, of {}.{}", group.label(), leaderTitle(group),
                       nameOf(basis), runLabel(*leader),
                       basis == RankBy::Score ? "SOL " + formatScore(leader->record->solScore.value_or(0))
                                              : formatPrimary(*leader),
                       runCount(group), leader->fictional() ? " This is a fictional sample." : "");
}

void addGroup(WebPage& page, const Group& group, Runs runs, const Found& found) {
    page.addSection(group.label());
    page.addNote(partialText(group));
    if (group.ranked > 1) {
        addRunChart(page, rankingPlot(&group, found.rankBy), *found.snapshot);
    }
    Sheet sheet = runsSheet(group.label(), std::move(runs));
    // The heading says these.
    std::erase_if(sheet.columns, [](const SheetColumn& column) {
        return column.heading == "Operation" || column.heading == "Workload" || column.heading == "Setup";
    });
    page.addTable(sheet);
}

void addMethod(WebPage& page, const Snapshot& snapshot, const Runs& runs, const std::string& own = {}) {
    page.addSection("Method");
    page.addParagraph(
        "Runs are ranked only within a group: the same workload, protocol, environment and metric. "
        "Times are as their sources published them, and were not measured again.");
    if (std::ranges::any_of(runs, [](const Run* run) { return run->record->solScore.has_value(); })) {
        page.addParagraph("A SOL score is 0.5 at the baseline's time and 1 at the hardware's bound. The #1 "
                          "by score need not be the #1 by latency.");
    }
    page.addParagraph(own);
    if (const auto& date = snapshot.catalogDate()) {
        page.addParagraph(fmt::format("The catalog is that of {}.", date->date()));
    }
    if (std::ranges::any_of(runs, &Run::fictional)) {
        page.addParagraph("The runs of the source “Fictional sample” are invented, and are no measurements.");
    }
    Runs hashed;
    std::ranges::copy_if(runs, std::back_inserter(hashed), [](const Run* run) { return !run->listedOnly; });
    page.addSection("Digests");
    page.addTable(
        SheetOf("Digests", std::move(hashed))
            .about(std::identity())
            .add("", "Run", FieldType::Text, [](const Run* run) { return runLabel(*run); })
            .add("", "Digest", FieldType::Hash, &Run::digest)
            .shownAs([](const Run* run) { return run->digest().hex(); })
            .add("", "Group", FieldType::Hash, [](const Run* run) { return run->group->key(); })
            .done("Each is the SHA-256 of the run's canonical manifest, worked out when it was imported. It "
                  "shows that a record is unchanged, not that its measurement is true.",
                  "No run here has a manifest."));
}

std::string titleOr(const PageOptions& options, const std::string& own) {
    return options.title.empty() ? own : options.title;
}

Sheet sideBySideSheet(const Comparison& comparison, std::span<const RunManifests> manifests) {
    auto rows = sideBySide(comparison, manifests);
    std::erase_if(rows, [](const SideBySideRow& row) {
        return !row.anyDiffers() || contains(lowered(row.label), "toleran");
    });
    SheetOf sheet("What differs", std::move(rows));
    sheet.add("", "What differs", FieldType::Text, &SideBySideRow::label);
    for (std::size_t i = 0; const Run* run : comparison.runs()) {
        sheet.add("", shortRunLabel(*run), FieldType::Text,
                  [column = i++](const SideBySideRow& row) { return row.cells.at(column); });
    }
    return sheet.done();
}

} // namespace

Result<WebPage> searchPage(const Found& found, const PageOptions& options) {
    const Matches& matches = *found.matches;
    if (matches.runs.empty()) {
        return Problem{.message = "no run matches"};
    }
    if (std::ssize(matches.runs) > mostRuns) {
        return Problem{
            .message = fmt::format("the search selects {}, and a page holds {}. Narrow it, or export a table",
                                   counted(std::ssize(matches.runs), "run"), groupedDigits(mostRuns))};
    }
    WebPage page(titleOr(options, matches.filtered ? "Kernel results: " + std::string(trimmed(matches.query))
                                                   : "Kernel results"));
    page.addAnswer(fmt::format("{} in {}.{}", counted(std::ssize(matches.runs), "run"),
                               counted(std::ssize(matches.groups), "group"),
                               matches.groups.size() > mostAnswers ? " The most contested are:" : ""));
    auto contested = matches.groups;
    std::ranges::stable_sort(contested, std::greater(), &Group::ranked);
    for (const Group* group : std::span(contested).first(std::min(contested.size(), mostAnswers))) {
        page.addAnswer(leaderAnswer(*group, found.rankBy));
    }
    addRunChart(page,
                matches.groups.size() == 1 ? groupPlot(*found.snapshot, matches.groups.front())
                                           : overviewPlot(found, nullptr),
                *found.snapshot);
    if (matches.groups.size() > 1) {
        page.addSection("Groups");
        page.addTable(groupsSheet(matches.groups));
    }
    const bool inDetail = matches.groups.size() <= mostGroupsInDetail;
    for (const Group* group : std::span(contested).first(inDetail ? contested.size() : 1)) {
        Runs runs;
        std::ranges::copy_if(group->runsBy(group->usable(found.rankBy)), std::back_inserter(runs),
                             [&](const Run* run) { return matches.selected[found.snapshot->indexOf(*run)]; });
        addGroup(page, *group, std::move(runs), found);
    }
    if (!inDetail) {
        page.addSection("All the runs");
        page.addTable(runsSheet("All the runs", matches.runs));
    }
    addMethod(page, *found.snapshot, matches.runs);
    return page;
}

Result<WebPage> problemPage(const Library& library, const Found& found, const std::string& problem,
                            const Group* focus, const PageOptions& options) {
    Limits limits(*found.snapshot, *found.notebook);
    const auto facts = std::make_shared<const ProblemFacts>(factsOf(problem, focus, limits));
    const auto definition = library.catalog().definitionOf(problem, facts->definition);
    if (!definition) {
        return definition.error();
    }
    WebPage page(titleOr(options, operationTitle(problem)));
    page.addNote(identityLine(*facts));
    page.addAnswer(leaderLine(*facts));
    page.addAnswer(limitLine(*facts));
    page.addSection("What it computes");
    page.addParagraph(replaced(definition->description.value_or(""), "\n", " "));
    page.addTable(tensorsSheet(*facts));
    page.addSection("Cases and the hardware");
    addRunChart(page, problemRoofline(*facts, limits, nullptr), *found.snapshot);
    page.addTable(problemCasesSheet(facts));
    Runs runs;
    if (const Group* main = facts->headroom.group) {
        runs = main->runsBy(main->usable(found.rankBy));
        addGroup(page, *main, runs, found);
    }
    if (facts->groups.size() > 1) {
        page.addSection("All its groups");
        page.addTable(problemGroupsSheet(facts));
    }
    for (const auto& other : facts->groups) {
        if (other.group != facts->headroom.group && other.group->leader != nullptr) {
            runs.push_back(other.group->leader);
        }
    }
    addMethod(page, *found.snapshot, runs, methodLine(*facts));
    return page;
}

Result<WebPage> comparisonPage(const Library& library, const Found& found, std::span<const Run* const> runs,
                               const PageOptions& options) {
    if (runs.empty() || runs.size() > maxComparedRuns) {
        return Problem{.message = fmt::format("a comparison is of 1 to {} runs", maxComparedRuns)};
    }
    const Snapshot& snapshot = *found.snapshot;
    const auto comparison = runs.size() == 1 ? compareWithLeader(snapshot, *runs.front(), found.rankBy)
                                             : compareRuns(snapshot, runs);
    std::vector<RunManifests> manifests;
    for (const Run* run : comparison.runs()) {
        auto loaded = library.catalog().manifestsOf(*run);
        if (!loaded) {
            return loaded.error();
        }
        manifests.push_back(std::move(*loaded));
    }
    const Group& group = *runs.front()->group;
    WebPage page(titleOr(options, "Comparison: " + group.title.string()));
    page.addNote(joined(
        {group.label(), comparison.baseline != nullptr ? "against " + runLabel(*comparison.baseline) : ""}));
    page.addAnswer(incomparabilityText(comparison));
    for (const auto& row : comparison.rows) {
        page.addAnswer(runLabel(*row.run) + ": " + verdictOf(comparison, row).line());
    }
    page.addNote(partialText(comparison));
    page.addTable(comparisonSheet(comparison));
    page.addTable(sideBySideSheet(comparison, manifests));
    addRunChart(page, rankingPlot(&group, found.rankBy), snapshot);
    addMethod(page, snapshot, comparison.runs());
    return page;
}

} // namespace ks
