// The commands that take runs by name.
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/cli/report_text.h"
#include "app/cli/text_table.h"
#include "models/base/text.h"
#include "models/catalog/digest_checks.h"
#include "models/catalog/names.h"
#include "models/catalog/placing.h"
#include "models/library/catalog_store.h"
#include "models/limits/limits.h"
#include "models/reports/citations.h"
#include "models/reports/comparison_report.h"
#include "models/reports/display.h"
#include "models/reports/distance_text.h"
#include "models/reports/placing_text.h"
#include "models/reports/run_report.h"
#include "models/reports/sheets/catalog_sheets.h"

namespace ks::cli {
namespace {

void printLine(std::ostream& out, std::string_view text, std::string_view indent = "") {
    if (!text.empty()) {
        out << indent << printable(text) << '\n';
    }
}

void printRefreshHint(std::ostream& out, const Group& group) {
    if (const auto name = group.boardName(); name && group.partial) {
        printLine(out, "To get the official ranking: kernelscope-cli refresh " + *name);
    }
}

void printRelated(std::ostream& out, std::span<const Group* const> groups) {
    if (!groups.empty()) {
        out << "\nThe same workload in other groups, which are not comparable:\n";
    }
    for (const Group* group : groups) {
        printLine(out, group->hash.brief() + "  " + groupSummary(*group), "  ");
    }
}

void printRun(const Terminal& terminal, const Snapshot& snapshot, const Run& run,
              const RunManifests& manifests, const Distance& distance, std::span<const Note> notes) {
    std::ostream& out = terminal.out;
    const Time now = currentTime();
    const auto& primary = run.record->primary;
    printLine(out, joined({runLabel(run), run.group->title}));
    printLine(out, primary ? joined({formatPrimary(run), statisticText(run, *primary)})
                           : statusText(run.record->status));
    printLine(out, standingLine(run));
    printLine(out, partialText(*run.group));
    printLine(out, boardLine(*run.group));
    printRefreshHint(out, *run.group);
    printLine(out, contextLine(run, now));
    printLine(out, sourceLine(*run.record));
    printLine(out, distanceLine(distance));
    out << reportText(reportOn(run, manifests, distance, notes), terminal.width);
    out << "\nCite\n  " << citation(snapshot, run, now) << '\n';
    if (run.group->leaderMissing) {
        printRelated(out, snapshot.related(*run.group));
    }
}

void printComparison(const Terminal& terminal, const Comparison& comparison,
                     std::span<const RunManifests> manifests) {
    std::ostream& out = terminal.out;
    printLine(out, incomparabilityText(comparison));
    for (const auto& row : comparison.rows) {
        printLine(out, (comparison.againstLeader ? "" : row.run->digest().brief() + "  ") +
                           verdictOf(comparison, row).line());
    }
    if (comparison.againstLeader) {
        printLine(out, partialText(comparison));
        printRefreshHint(out, *comparison.rows.front().run->group);
    }
    if (comparison.baseline == nullptr) {
        printRelated(out, comparison.related);
    }
    const auto runs = comparison.runs();
    if (runs.size() < 2) {
        return;
    }

    std::vector<TextTable::Column> columns{
        {},
        {},
        {comparison.againstLeader ? "#1 by " + std::string(nameOf(*comparison.againstLeader)) : "First run"}};
    for (const Run* run : std::span(runs).subspan(1)) {
        columns.push_back({run->digest().brief()});
    }
    TextTable table(columns, 48);
    for (const auto& row : sideBySide(comparison, manifests)) {
        std::vector<std::string> cells{row.anyDiffers() ? "≠" : "", row.label};
        cells.insert(cells.end(), row.cells.begin(), row.cells.end());
        table.add(cells);
    }
    out << '\n' << table.wrapped(terminal.width);
}

Exit showRun(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto runs = opened ? invocation.findRuns(*opened, invocation.operands) : opened.error();
    if (!runs) {
        return runs.error();
    }
    const Run& run = *runs->front();
    const auto manifests = opened->library.catalog().manifestsOf(run);
    if (!manifests) {
        return invocation.report(manifests.error());
    }
    const auto notes = opened->notebook.notesOn(run.digest());
    const auto distance = Limits(*opened->snapshot, opened->notebook).ofRun(run);
    if (invocation.wantsJson()) {
        invocation.print("", runJson(*opened->snapshot, run, *manifests, distance, notes));
    } else {
        printRun(invocation.terminal, *opened->snapshot, run, *manifests, distance, notes);
    }
    const auto checks = checkDigests(run, *manifests);
    return anyMismatch(checks) ? invocation.fail(digestSummary(checks)) : Exit::Done;
}

Exit compare(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto runs = opened ? invocation.findRuns(*opened, invocation.operands) : opened.error();
    if (!runs) {
        return runs.error();
    }
    const auto comparison = runs->size() == 1
                                ? compareWithLeader(*opened->snapshot, *runs->front(), invocation.rankBy())
                                : compareRuns(*opened->snapshot, *runs);
    if (invocation.format) {
        return invocation.wantsJson() ? invocation.print("", comparisonJson(comparison))
                                      : invocation.print(comparisonSheet(comparison));
    }
    std::vector<RunManifests> manifests;
    for (const Run* run : comparison.runs()) {
        auto loaded = opened->library.catalog().manifestsOf(*run);
        if (!loaded) {
            return invocation.report(loaded.error());
        }
        manifests.push_back(std::move(*loaded));
    }
    printComparison(invocation.terminal, comparison, manifests);
    return Exit::Done;
}

} // namespace

std::vector<Command> runCommands() {
    return {
        {"show", "Show one run", showRun, {"RUN", runHelp, 1, 1}, Prints::Document},
        {"compare",
         "Compare a run with its group's #1, or 2 to 8 runs with the first",
         compare,
         {"RUN", runHelp, 1, 8},
         Prints::List,
         {byOption}},
    };
}

} // namespace ks::cli
