// The commands that follow a kernel through its versions.
#include "app/cli/trial_commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/formats/solution_file.h"
#include "models/library/trial_store.h"
#include "models/reports/sheets/comparison_sheets.h"
#include "models/reports/sheets/trial_sheets.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ks::cli {
namespace {

Exit listVersions(const Invocation& invocation) {
    const auto named = assessNamed(invocation, OtherTrials::Listed);
    return named ? invocation.print(progressSheet(std::make_shared<const TrialProgress>(
                       progressOf(named->trials.front()->listed, named->assessor))))
                 : named.error();
}

Exit setSideBySide(const Invocation& invocation) {
    if (std::set(invocation.operands.begin(), invocation.operands.end()).size() <
        invocation.operands.size()) {
        return invocation.fail("name each trial once", Exit::Usage);
    }
    const auto named = assessNamed(invocation);
    if (!named) {
        return named.error();
    }
    const auto lineup = lineUp(named->trials, *named->assessor);
    const auto rows = rowsFor(invocation, lineup);
    if (!rows) {
        return rows.error();
    }
    Sheet sheet = lineupSheet(lineup, *rows);
    if (!invocation.wantsJson()) {
        return invocation.print(std::move(sheet));
    }
    const auto& combined = lineup.combined;
    std::optional<JsonObject> together;
    if (combined) {
        const auto rank = combined->projection ? fieldValue(combined->projection->rank) : FieldValue();
        together = JsonObject()
                       .add("geomeanNs", combined->geomeanNs)
                       .add("solScore", combined->solScore)
                       .addRaw("projectedRank", fieldJson(rank));
    }
    return invocation.print(
        "",
        JsonObject().addRaw("rows", sheetText(sheet, SheetFormat::Json)).add("combined", together).text());
}

Exit pinTrial(const Invocation& invocation) {
    auto named = assessNamed(invocation, OtherTrials::Listed);
    if (!named) {
        return named.error();
    }
    const Assessment& own = *named->trials.front();
    const auto id = invocation.has("--off") ? std::nullopt : std::optional(own.trial->id);
    const auto done = named->library.trials().pin(id, versionsOf(*own.link, *named->assessor));
    return done ? invocation.print(fmt::format("{} is the reference for {}",
                                               id ? fmt::format("Trial {}", *id) : "No trial",
                                               own.link->problemName),
                                   JsonObject().add("pinned", id).text())
                : invocation.report(done.error());
}

Exit reportFiles(const Invocation& invocation, const std::string& text,
                 const std::vector<SourceFile>& files) {
    std::vector<std::string> paths(files.size());
    std::ranges::transform(files, paths.begin(), &SourceFile::path);
    return invocation.print(text + ": " + joined(paths, ", "), JsonObject().add("files", paths).text());
}

/// Gives `action` the trial that the first operand names.
Exit withFirstTrial(const Invocation& invocation, const std::function<Exit(Library&, const Trial&)>& action) {
    auto library = invocation.openForReading();
    const auto named = library ? findTrials(invocation, *library, std::span(invocation.operands).first(1))
                               : invocation.report(library.error());
    return named ? action(*library, *named->front()) : named.error();
}

Exit attachSource(const Invocation& invocation) {
    return withFirstTrial(invocation, [&](Library& library, const Trial& trial) {
        if (!trial.sources.empty() && !invocation.has("--replace")) {
            return invocation.fail(
                fmt::format("trial {} has a source already. Add --replace to drop that", trial.id));
        }
        const auto source = readSource(
            std::vector<std::filesystem::path>(invocation.operands.begin() + 1, invocation.operands.end()));
        const auto done = source ? library.trials().attach(trial.id, *source) : source.error();
        return done ? reportFiles(invocation, fmt::format("Attached to trial {}", trial.id), source->files)
                    : invocation.report(done.error());
    });
}

Exit restoreSource(const Invocation& invocation) {
    return withFirstTrial(invocation, [&](Library& /*library*/, const Trial& trial) {
        if (trial.sources.empty()) {
            return invocation.fail(fmt::format("no source is kept for trial {}", trial.id));
        }
        const auto done = createFiles(invocation.operands.back(), trial.sources);
        return done ? reportFiles(invocation, "Wrote into " + invocation.operands.back(), trial.sources)
                    : invocation.report(done.error());
    });
}

} // namespace

Outcome<std::vector<LineupRow>> rowsFor(const Invocation& invocation, const Lineup& lineup) {
    const auto parameter = invocation.option(alongOption.name);
    auto rows = parameter ? lineup.along(*parameter) : lineup.rows;
    if (rows.empty()) {
        return invocation.fail(fmt::format("no case has the parameter {}. These vary: {}",
                                           excerpt(parameter.value_or("")),
                                           joined(lineup.varyingParameters(), ", ")),
                               Exit::Usage);
    }
    return rows;
}

std::vector<Command> versionCommands() {
    auto lining = assessingOptions();
    lining.push_back(alongOption);
    return {
        {"versions",
         "List the trials of this one's problem and GPU by date, with each one's change",
         listVersions,
         {"ID", "Any of them, as trials lists it", 1, 1},
         Prints::List,
         assessingOptions()},
        {"side-by-side",
         "Set up to 8 trials side by side, and score the best of each case together",
         setSideBySide,
         {"ID", "As trials lists them", 2, maxSideBySide},
         Prints::List,
         lining},
        {"trial-pin",
         "Make a trial the reference for the other versions of its problem",
         pinTrial,
         {"ID", "As trials lists it", 1, 1},
         Prints::Text,
         {{"--off", nullptr, "Leave its problem without one"}}},
        {"trial-attach",
         "Keep files as a trial's source",
         attachSource,
         {"ID_FILES", "A trial, then source files or a solution.json", 2},
         Prints::Text,
         {{"--replace", nullptr, "Drop the source that it has"}}},
        {"trial-restore",
         "Write a trial's source into a folder, overwriting nothing",
         restoreSource,
         {"ID_FOLDER", "A trial, then the folder", 2, 2}},
    };
}

} // namespace ks::cli
