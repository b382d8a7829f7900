// The commands about the user's own results.
#include "app/cli/commands.h"
#include "models/analysis/trial_report.h"
#include "models/formats/json_writing.h"
#include "models/library/submission_export.h"
#include "models/records/gpu_names.h"
#include "models/records/text.h"
#include "models/sheets/trial_sheets.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::cli {
namespace {

struct OpenedTrials {
    Opened opened;
    std::shared_ptr<Assessor> assessor;
};

Outcome<double> factorIn(const Invocation& invocation, std::string_view text) {
    const auto factor = parseNumber(text);
    if (!factor || !isCalibration(*factor)) {
        return invocation.fail(fmt::format("a calibration is a factor from {} to {}, such as 1.25",
                                           leastCalibration, greatestCalibration),
                               Exit::Usage);
    }
    return *factor;
}

Outcome<OpenedTrials> openTrials(const Invocation& invocation) {
    const auto factor = factorIn(invocation, invocation.option("--calibration").value_or("1"));
    auto opened = factor ? invocation.open() : factor.error();
    if (!opened) {
        return opened.error();
    }
    const auto trials = opened->library.trials();
    if (!trials) {
        return invocation.report(trials.error());
    }
    auto assessor = std::make_shared<Assessor>(opened->snapshot, *trials);
    assessor->setOptions(invocation.has("--calibration") ? std::optional(*factor) : std::nullopt,
                         invocation.option("--stack"));
    return OpenedTrials{std::move(*opened), std::move(assessor)};
}

/// Gives `action` the library and the trials that the first `count` operands name.
template <class Action>
Exit withTrials(const Invocation& invocation, std::size_t count, Action action) {
    auto own = openTrials(invocation);
    if (!own) {
        return own.error();
    }
    const auto named =
        findTrials(invocation, *own->assessor->trials(), std::span(invocation.operands).first(count));
    return named ? action(*own, *named) : named.error();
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
    return withTrials(invocation, 0, [&](const OpenedTrials& own, const std::vector<TrialPtr>&) {
        auto trials = own.assessor->trials()->trials;
        std::erase_if(trials, [&](const TrialPtr& trial) {
            return !matchesWords(*trial, joined(invocation.operands, " "));
        });
        Sheet sheet = trialsSheet(trials, own.assessor);
        if (trials.size() < own.assessor->trials()->trials.size()) {
            sheet.emptyText = "No trial matches.";
        }
        if (invocation.wantsJson()) {
            sheet.columns.push_back(
                {.name = "projection", .type = FieldType::Json, .value = [&](std::size_t item) -> FieldValue {
                     return projectionJson(own.assessor->of(trials[item])->projection);
                 }});
        }
        return invocation.print(std::move(sheet));
    });
}

void printLines(const Invocation& invocation, std::string_view text, std::string_view indent = "") {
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
    invocation.out() << '\n';
    const Exit exit = invocation.print(casesSheet(assessment));
    for (const auto& item : assessment->cases) {
        if (item.failed()) {
            invocation.out() << '\n';
            invocation.print(joined({describeAxes(item.axes), statusText(item), caseFacts(*item.measured)}),
                             "");
            if (!trimmed(item.measured->log).empty()) {
                printLines(invocation, item.measured->log, "    ");
            }
        }
    }
    invocation.out() << '\n';
    for (const auto& [name, text] : trialFacts(*assessment->trial)) {
        invocation.print(fmt::format("{}: {}", name, text), "");
    }
    if (!assessment->trial->note.empty()) {
        printLines(invocation, "note: " + assessment->trial->note);
    }
    return exit;
}

Exit showTrial(const Invocation& invocation) {
    return withTrials(invocation, invocation.operands.size(),
                      [&](const OpenedTrials& own, const std::vector<TrialPtr>& named) {
                          return named.size() == 1 ? showCases(invocation, own.assessor->of(named.front()))
                                                   : invocation.print(trialComparisonSheet(
                                                         compareTrials(named[0], named[1])));
                      });
}

Exit editTrial(const Invocation& invocation) {
    if (!invocation.has("--name") && !invocation.has("--note")) {
        return invocation.fail("give --name, --note or both", Exit::Usage);
    }
    return withTrials(invocation, 1, [&](OpenedTrials& own, const std::vector<TrialPtr>& named) {
        const TrialId id = named.front()->id;
        const auto done =
            own.opened.library.describeTrial(id, {invocation.option("--name"), invocation.option("--note")});
        return done ? invocation.print(fmt::format("Saved trial {}", id), JsonObject().add("id", id).text())
                    : invocation.report(done.error());
    });
}

Exit removeTrials(const Invocation& invocation) {
    return withTrials(invocation, invocation.operands.size(),
                      [&](OpenedTrials& own, const std::vector<TrialPtr>& named) {
                          std::vector<TrialId> ids;
                          std::ranges::transform(named, std::back_inserter(ids), &Trial::id);
                          std::ranges::sort(ids);
                          ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
                          const auto done = own.opened.library.removeTrials(ids);
                          return done ? invocation.print("Removed " + counted(std::ssize(ids), "trial"),
                                                         JsonObject().add("removed", ids).text())
                                      : invocation.report(done.error());
                      });
}

Exit exportTrial(const Invocation& invocation) {
    return withTrials(invocation, 1, [&](const OpenedTrials& own, const std::vector<TrialPtr>& named) {
        const auto bundle = submissionOf(own.opened.library, *own.assessor->of(named.front()),
                                         {invocation.option("--project").value_or(named.front()->solution),
                                          invocation.option("--repository"), invocation.option("--commit"),
                                          invocation.option("--language"), invocation.option("--license")});
        if (!bundle) {
            return invocation.report(bundle.error());
        }
        invocation.out() << *bundle;
        return Exit::Done;
    });
}

Exit calibration(const Invocation& invocation) {
    const auto& operands = invocation.operands;
    const auto factor = factorIn(invocation, operands.size() == 2 ? operands[1] : "1");
    if (!factor) {
        return factor.error();
    }
    auto library = operands.size() == 2 ? Library::open(invocation.library) : invocation.openForReading();
    const auto done = !library               ? library.error()
                      : operands.size() == 2 ? library->calibrate(operands[0], *factor)
                                             : Result<Done>(Done());
    const auto trials = done ? library->trials() : done.error();
    if (!trials) {
        return invocation.report(trials.error());
    }
    using Row = std::pair<std::string, double>;
    std::vector<Row> rows((*trials)->calibrations.begin(), (*trials)->calibrations.end());
    if (!operands.empty()) {
        rows = {{gpuKey(operands[0]), (*trials)->calibrationOf(operands[0])}};
    }
    return invocation.print(
        SheetOf("Calibration", rows)
            .add("gpu", "GPU", FieldType::Text, &Row::first)
            .add("factor", "Factor", FieldType::Number, &Row::second)
            .done("Your times on a GPU are multiplied by its factor before they are scored.",
                  "Every GPU has the factor 1."));
}

} // namespace

Outcome<std::vector<TrialPtr>> findTrials(const Invocation& invocation, const TrialSet& trials,
                                          std::span<const std::string> numbers) {
    std::vector<TrialPtr> named;
    for (const auto& number : numbers) {
        if (!named.emplace_back(trials.find(parseInteger(number).value_or(0)))) {
            return invocation.fail(fmt::format(
                "the library has no trial number {}. See kernelscope-cli trials", excerpt(number)));
        }
    }
    return named;
}

std::vector<Command> trialCommands() {
    const std::vector<Option> assessing{
        {"--calibration", "FACTOR", "Multiply your times by this before scoring (default: each GPU's own)"},
        {"--stack", "VERSION", "Project onto this stack (default: the newest)"}};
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
         assessing},
        {"trial-edit",
         "Rename or annotate a trial; an empty value takes it back",
         editTrial,
         oneTrial,
         Prints::Text,
         {{"--name", "TEXT", "Shown instead of the solution's name"},
          {"--note", "TEXT", "What to remember of it"}}},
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
          {"--license", "SPDX", "Such as Apache-2.0"}}},
        {"calibration",
         "List the factors between your times and official ones, or set one",
         calibration,
         {"GPU", "A GPU, then any new factor", 0, 2},
         Prints::List},
    };
}

} // namespace ks::cli
