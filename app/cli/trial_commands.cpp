// The commands about the user's own results.
#include "app/cli/trial_commands.h"
#include "app/cli/commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/hardware/gpu_identity.h"
#include "models/library/submission_export.h"
#include "models/library/trial_store.h"
#include "models/limits/trial_distances.h"
#include "models/reports/distance_text.h"
#include "models/reports/sheets/case_sheets.h"
#include "models/reports/sheets/comparison_sheets.h"
#include "models/reports/sheets/trial_sheets.h"
#include "models/reports/trial_comparison_text.h"
#include "models/reports/trial_report.h"
#include "models/trials/operation_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ks::cli {
namespace {

Exit failForLackOf(const Invocation& invocation, std::string_view number) {
    return invocation.fail(
        fmt::format("the library has no trial number {}. See kernelscope-cli trials", excerpt(number)));
}

Outcome<double> factorIn(const Invocation& invocation, std::string_view text) {
    const auto factor = parseNumber(text);
    if (!factor || !isCalibration(*factor)) {
        return invocation.fail(fmt::format("a calibration is a factor from {} to {}, such as 1.25",
                                           leastCalibration, greatestCalibration),
                               Exit::Usage);
    }
    return *factor;
}

/// Gives `action` the ids that the operands name, each once, for changing their trials.
Exit withIds(const Invocation& invocation,
             const std::function<Exit(TrialStore&, const std::vector<TrialId>&)>& action) {
    auto library = invocation.openForReading();
    if (!library) {
        return invocation.report(library.error());
    }
    std::set<TrialId> ids;
    for (const auto& number : invocation.operands) {
        // A trial whose cases are damaged can still be removed.
        const TrialId id = parseInteger(number).value_or(0);
        if (const auto trial = library->trials().find(id); trial && !*trial) {
            return failForLackOf(invocation, number);
        }
        ids.insert(id);
    }
    return action(library->trials(), {ids.begin(), ids.end()});
}

std::string projectionJson(const std::optional<Projection>& projection) {
    if (!projection) {
        return "null";
    }
    const Group& group = *projection->group;
    return JsonObject()
        .add("group", group.key())
        .add("rank", std::optional<std::int64_t>(projection->rank))
        .add("scoreRank", std::optional<std::int64_t>(projection->scoreRank))
        .add("atLeast", projection->atLeast())
        .add("approximate", projection->approximate)
        .add("latencyNs", projection->latencyNs)
        .addRaw("leader", fieldJson(fieldValue(group.leader)))
        .addRaw("scoreLeader", fieldJson(fieldValue(group.scoreLeader)))
        .add("scoreGap", projection->scoreGap())
        .add("latencySpeedup", projection->latencySpeedup)
        .add("scoreSpeedup", projection->scoreSpeedup)
        .text();
}

Exit listTrials(const Invocation& invocation) {
    const auto overrides = overridesOf(invocation);
    const auto opened = overrides ? invocation.open() : overrides.error();
    if (!opened) {
        return opened.error();
    }
    const auto all = opened->library.trials().list();
    if (!all) {
        return invocation.report(all.error());
    }
    auto trials = (*all)->trials;
    const auto words = joined(invocation.operands, " ");
    std::erase_if(trials, [&](const ListedTrialPtr& trial) { return !matchesWords(*trial, words); });
    const auto assessor = std::make_shared<const Assessor>(opened->snapshot, *all, *overrides);
    Sheet sheet = trialsSheet(trials, assessor);
    if (trials.size() < (*all)->trials.size()) {
        sheet.emptyText = "No trial matches.";
    }
    if (invocation.wantsJson()) {
        sheet.columns.push_back(
            {.name = "projection", .type = FieldType::Json, .value = [&](std::size_t item) -> FieldValue {
                 return projectionJson(assessor->figuresOf(trials[item]).projection);
             }});
    }
    return invocation.print(std::move(sheet));
}

void printIndented(const Invocation& invocation, std::string_view text, std::string_view indent = "") {
    for (const auto line : split(trimmed(text), "\n")) {
        invocation.out() << indent << printable(line) << '\n';
    }
}

Exit showCases(const Invocation& invocation, const AssessmentPtr& assessment) {
    if (invocation.format) {
        Sheet sheet = casesSheet(assessment);
        sheet.note = joined(trialReport(*assessment).lines());
        return invocation.print(std::move(sheet));
    }
    for (const auto& line : trialReport(*assessment).lines()) {
        invocation.print(line, "");
    }
    if (knowsRoom(*assessment)) {
        invocation.print(nextCaseLine(*assessment), "");
    }
    invocation.out() << '\n';
    const Exit exit = invocation.print(casesSheet(assessment));
    for (const auto& item : assessment->cases) {
        if (item.failed()) {
            invocation.out() << '\n';
            invocation.print(
                joined({describeParameters(item.parameters), statusText(item), caseFacts(*item.measured)}),
                "");
            if (!trimmed(item.measured->log).empty()) {
                printIndented(invocation, item.measured->log, "    ");
            }
        }
    }
    invocation.out() << '\n';
    for (const auto& [name, text] : trialFacts(*assessment->trial)) {
        invocation.print(fmt::format("{}: {}", name, text), "");
    }
    if (!assessment->trial->note.empty()) {
        printIndented(invocation, "note: " + assessment->trial->note);
    }
    return exit;
}

Exit showDiff(const Invocation& invocation, const Trial& first, const Trial& second) {
    const auto diff = diffOf(first, second);
    if (invocation.format) {
        return invocation.print(
            SheetOf(fmt::format("From trial {} to trial {}", first.id, second.id), diff.lines)
                .add("kind", "Kind", FieldType::Text, &DiffLine::kind)
                .add("line", "Line", FieldType::Count,
                     [](const DiffLine& line) {
                         return line.number > 0 ? std::optional(line.number) : std::nullopt;
                     })
                .add("text", "Text", FieldType::Text, &DiffLine::text)
                .done(summaryOf(diff, first, second)));
    }
    for (const auto& line : diff.lines) {
        invocation.out() << lineText(line) << '\n';
    }
    return invocation.print(summaryOf(diff, first, second), "");
}

Exit showTrial(const Invocation& invocation) {
    if (invocation.has("--diff") && invocation.operands.size() != 2) {
        return invocation.fail("--diff needs two trials", Exit::Usage);
    }
    const auto named = assessNamed(invocation);
    if (!named) {
        return named.error();
    }
    const auto& trials = named->trials;
    return trials.size() == 1 ? showCases(invocation, trials[0])
           : invocation.has("--diff")
               ? showDiff(invocation, *trials[0]->trial, *trials[1]->trial)
               : invocation.print(trialComparisonSheet(compareTrials(*trials[0], *trials[1])));
}

Exit editTrial(const Invocation& invocation) {
    TrialWording wording{invocation.option("--name"), invocation.option("--note"),
                         invocation.option("--operation"), invocation.option("--commit"),
                         invocation.option("--gpu")};
    if (!wording.name && !wording.note && !wording.operation && !wording.commit && !wording.gpu) {
        return invocation.fail("give --name, --note, --operation, --commit or --gpu", Exit::Usage);
    }
    if (!trimmed(wording.operation.value_or("")).empty()) {
        const auto opened = invocation.open();
        if (!opened) {
            return opened.error();
        }
        const auto named = findTrials(invocation, opened->library, invocation.operands);
        if (!named) {
            return named.error();
        }
        const auto operation = OperationIndex(*opened->snapshot).nameFor(*named->front(), *wording.operation);
        if (!operation) {
            return invocation.fail(operation.error().message);
        }
        wording.operation = *operation;
    }
    return withIds(invocation, [&](TrialStore& store, const std::vector<TrialId>& ids) {
        const TrialId id = ids.front();
        const auto done = store.describe(id, wording);
        return done ? invocation.print(fmt::format("Saved trial {}", id), JsonObject().add("id", id).text())
                    : invocation.report(done.error());
    });
}

Exit removeTrials(const Invocation& invocation) {
    return withIds(invocation, [&](TrialStore& store, const std::vector<TrialId>& ids) {
        const auto done = store.remove(ids);
        return done ? invocation.print("Removed " + counted(std::ssize(ids), "trial"),
                                       JsonObject().add("removed", ids).text())
                    : invocation.report(done.error());
    });
}

Exit exportTrial(const Invocation& invocation) {
    const auto named = assessNamed(invocation);
    if (!named) {
        return named.error();
    }
    const Assessment& own = *named->trials.front();
    const auto bundle = submissionOf(named->library, own,
                                     {invocation.option("--project").value_or(own.trial->solution),
                                      invocation.option("--repository"), invocation.option("--commit"),
                                      invocation.option("--language"), invocation.option("--license"),
                                      invocation.has("--with-source")});
    if (!bundle) {
        return invocation.report(bundle.error());
    }
    invocation.out() << *bundle;
    return Exit::Done;
}

Exit calibration(const Invocation& invocation) {
    const auto& operands = invocation.operands;
    const auto factor = factorIn(invocation, operands.size() == 2 ? operands[1] : "1");
    if (!factor) {
        return factor.error();
    }
    auto library = operands.size() == 2 ? Library::open(invocation.library) : invocation.openForReading();
    const auto done = !library               ? library.error()
                      : operands.size() == 2 ? library->trials().calibrate(operands[0], *factor)
                                             : Result<Done>(Done());
    const auto calibrations = done ? library->trials().calibrations() : done.error();
    if (!calibrations) {
        return invocation.report(calibrations.error());
    }
    using Row = std::pair<std::string, double>;
    std::vector<Row> rows;
    for (const auto& [gpu, value] : calibrations->factors) {
        rows.emplace_back(gpu.key(), value);
    }
    if (!operands.empty()) {
        rows = {{GpuId(operands[0]).key(), calibrations->of(GpuId(operands[0]))}};
    }
    return invocation.print(
        SheetOf("Calibration", rows)
            .add("gpu", "GPU", FieldType::Text, &Row::first)
            .add("factor", "Factor", FieldType::Number, &Row::second)
            .done("Your times on a GPU are multiplied by its factor before they are scored.",
                  "Every GPU has the factor 1."));
}

} // namespace

Outcome<Assessor::Overrides> overridesOf(const Invocation& invocation) {
    const auto factor = factorIn(invocation, invocation.option("--calibration").value_or("1"));
    if (!factor) {
        return factor.error();
    }
    return Assessor::Overrides{invocation.has("--calibration") ? std::optional(*factor) : std::nullopt,
                               invocation.option("--stack")};
}

Outcome<NamedTrials> assessNamed(const Invocation& invocation, OtherTrials others) {
    const auto overrides = overridesOf(invocation);
    auto opened = overrides ? invocation.open() : overrides.error();
    const auto named = opened ? findTrials(invocation, opened->library, invocation.operands) : opened.error();
    if (!named) {
        return named.error();
    }
    const TrialStore& store = opened->library.trials();
    const auto calibrations = store.calibrations();
    const auto set = !calibrations ? calibrations.error()
                     : others == OtherTrials::Listed
                         ? store.list()
                         : std::make_shared<const TrialSet>(TrialSet{.calibrations = *calibrations});
    if (!set) {
        return invocation.report(set.error());
    }
    NamedTrials result{std::move(opened->library),
                       std::make_shared<const Assessor>(opened->snapshot, *set, *overrides),
                       {},
                       std::move(opened->notebook)};
    for (const auto& trial : *named) {
        result.trials.push_back(withDistances(*result.assessor->assess(trial), result.notebook));
    }
    return result;
}

std::vector<Option> assessingOptions() {
    return {
        {"--calibration", "FACTOR", "Multiply your times by this before scoring (default: each GPU's own)"},
        {"--stack", "VERSION", "Project onto this stack (default: the newest)"}};
}

Outcome<std::vector<TrialPtr>> findTrials(const Invocation& invocation, const Library& library,
                                          std::span<const std::string> numbers) {
    std::vector<TrialPtr> named;
    for (const auto& number : numbers) {
        const auto trial = library.trials().find(parseInteger(number).value_or(0));
        if (!trial || !*trial) {
            return trial ? failForLackOf(invocation, number) : invocation.report(trial.error());
        }
        named.push_back(*trial);
    }
    return named;
}

std::vector<Command> trialCommands() {
    const auto assessing = assessingOptions();
    auto showing = assessing;
    showing.push_back({"--diff", nullptr, "Of two, print what changed in the source, flags and versions"});
    const Operands oneTrial{"ID", "As trials lists it", 1, 1};
    return {
        {"trials",
         "List your own results, with their scores and projected ranks",
         listTrials,
         {"WORD", "Only those with these words in their name, operation, GPU or note"},
         Prints::List,
         assessing},
        {"trial",
         "Show a trial's cases and its gap to #1, or set the second of two against the first",
         showTrial,
         {"ID", "As trials lists it", 1, 2},
         Prints::List,
         showing},
        {"trial-edit",
         "Rename, annotate or link a trial; an empty value takes it back",
         editTrial,
         oneTrial,
         Prints::Text,
         {{"--name", "TEXT", "Shown instead of the solution's name"},
          {"--note", "TEXT", "What to remember of it"},
          {"--operation", "NAME", "Link it to this operation, whatever its traces say"},
          {"--commit", "HASH", "The commit that it was built from"},
          {"--gpu", "NAME", "The GPU that it ran on"}}},
        {"trial-remove", "Remove trials for good", removeTrials, {"ID", "As trials lists them", 1}},
        {"trial-export",
         "Print a trial as a KernelIndex submission bundle",
         exportTrial,
         oneTrial,
         Prints::Document,
         {{"--project", "NAME", "Your project (default: the solution's name)"},
          {"--repository", "ADDRESS", "An https address of its source"},
          {"--commit", "HASH", "The full commit that was measured"},
          {"--language", "NAME", "Such as cuda or triton"},
          {"--license", "SPDX", "Such as Apache-2.0"},
          {"--with-source", nullptr, "Include its source"}}},
        {"calibration",
         "List the factors between your times and official ones, or set one",
         calibration,
         {"GPU", "A GPU, then any new factor", 0, 2},
         Prints::List},
    };
}

} // namespace ks::cli
