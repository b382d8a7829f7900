// The gate for CI.
#include "app/cli/trial_commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/formats/read_records.h"
#include "models/formats/trial_sink.h"
#include "models/library/trial_store.h"
#include "models/reports/sheets/comparison_sheets.h"
#include "models/reports/trial_comparison_text.h"
#include "models/trials/operation_index.h"
#include "models/trials/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ks::cli {
namespace {

/// A pull request's comment holds 65,536 characters.
constexpr std::size_t maxRowsInMarkdown = 100;

Outcome<double> limitIn(const Invocation& invocation, const char* option, double usual) {
    const auto given = invocation.option(option);
    if (!given) {
        return usual;
    }
    auto text = trimmed(*given);
    const bool hasSign = text.ends_with('%');
    const auto number =
        parseNumber(replaced(trimmed(text.substr(0, text.size() - (hasSign ? 1 : 0))), ",", "."));
    if (!(number >= 0.0)) {
        return invocation.fail(fmt::format("{} takes a percentage, such as 5%", option), Exit::Usage);
    }
    if (!hasSign && *number > 0 && *number < 1) {
        return invocation.fail(fmt::format("{} {} could mean {:g}% or {:g}%. Write the % sign", option, text,
                                           *number, 100 * *number),
                               Exit::Usage);
    }
    return *number / 100;
}

/// One of the two trials.
struct Side {
    TrialPtr trial;
    std::optional<TracedTrial> traced; ///< If it is from a file.
    bool damaged = false;              ///< Part of that file was refused.
};

/// The latest of a file's trials, which must all be of one problem.
Outcome<Side> readSide(const Invocation& invocation, const std::string& operand) {
    Input input = Input::argument(operand);
    input.gpu = invocation.option("--gpu");
    TrialSink sink;
    const auto report = readRecords(input, sink, Severity::Warning);
    const bool damaged = invocation.report(report.problems) != Exit::Done;
    if (report.outcome != ReadOutcome::Read) {
        return Exit::Failed;
    }
    auto& trials = sink.trials;
    if (const auto wanted = invocation.option("--operation")) {
        std::erase_if(trials, [&](const TracedTrial& one) {
            return looseName(one.trial.operation) != looseName(*wanted);
        });
    }
    if (trials.empty()) {
        return invocation.fail(fmt::format("{} holds no trial{}", input.name,
                                           invocation.has("--operation") ? " of that operation" : ""));
    }
    std::set<std::string> problems;
    const TracedTrial* latest = &trials.front();
    for (const auto& one : trials) {
        problems.insert(
            joined({lowered(one.trial.operation), GpuId(one.trial.gpu.value_or("")).key()}, " on "));
        latest = one.trial.date().time >= latest->trial.date().time ? &one : latest;
    }
    if (problems.size() > 1) {
        return invocation.fail(fmt::format("{} holds trials of {} and of {}. Choose one with --operation, or "
                                           "import it and give a trial's id",
                                           input.name, *problems.begin(), *problems.rbegin()));
    }
    if (trials.size() > 1) {
        invocation.report(
            {Severity::Warning, input.name, std::nullopt,
             fmt::format("it holds {}. The latest is used: {}", counted(std::ssize(trials), "trial"),
                         excerpt(latest->trial.solution))});
    }
    Trial trial = latest->trial;
    trial.name = input.name;
    return Side{std::make_shared<const Trial>(std::move(trial)), *latest, damaged};
}

Outcome<Side> sideOf(const Invocation& invocation, const std::string& operand, const Opened* opened) {
    if (opened == nullptr || !parseInteger(operand)) {
        return readSide(invocation, operand);
    }
    const auto named = findTrials(invocation, opened->library, {&operand, 1});
    return named ? Outcome<Side>(Side{named->front()}) : named.error();
}

/// A side without a trial if the library has no such version. A file that was never imported is the newest.
Outcome<Side> rivalOf(const Invocation& invocation, const Side& fresh, Baseline baseline,
                      const Opened& opened) {
    const TrialStore& store = opened.library.trials();
    const auto stored = store.list();
    const auto known = !stored        ? stored.error()
                       : fresh.traced ? store.idOf(*fresh.traced)
                                      : std::optional(fresh.trial->id);
    if (!known) {
        return invocation.report(known.error());
    }
    auto set = std::make_shared<TrialSet>(**stored);
    auto subject = *known ? set->find(**known) : nullptr;
    if (!subject) {
        auto listed = ListedTrial::of(*fresh.trial);
        listed.id = INT64_MAX;
        listed.observedAt = Instant{Time::max()};
        subject = set->trials.emplace_back(std::make_shared<const ListedTrial>(std::move(listed)));
    }
    const auto progress = progressOf(subject, std::make_shared<const Assessor>(opened.snapshot, set));
    const auto rival = progress.rivalOf(*progress.placeOf(subject->id), baseline);
    return rival ? sideOf(invocation, std::to_string(progress.steps[*rival].trial->id), &opened) : Side();
}

struct Checked {
    GateOutcome outcome = GateOutcome::NotComparable;
    Shift overall;
    std::string headline;
    std::vector<std::string> reasons;
    Sheet cases;
    std::optional<TrialId> against;
};

Checked checked(const Side& old, const Side& fresh, const SnapshotPtr& snapshot, GateLimits limits) {
    const Assessor assessor(snapshot, std::make_shared<const TrialSet>());
    const auto assessed = assessor.assess(fresh.trial);
    const auto comparison = compareTrials(*assessor.assess(old.trial), *assessed);
    const auto result = applyGate(comparison, limits);
    Checked outcome{result.outcome,
                    comparison.overall,
                    headlineOf(comparison),
                    reasonsOf(comparison, result),
                    gateSheet(comparison, result),
                    old.traced ? std::nullopt : std::optional(old.trial->id)};
    for (const Side* side : {&old, &fresh}) {
        if (side->damaged) {
            outcome.outcome =
                outcome.outcome == GateOutcome::Passed ? GateOutcome::NotComparable : outcome.outcome;
            outcome.reasons.push_back(fmt::format("Part of {} could not be read.", side->trial->title()));
        }
    }
    if (assessed->implausible()) {
        outcome.reasons.emplace_back("A new time is below its speed-of-light bound, which is implausible.");
    }
    return outcome;
}

std::string titleOf(GateOutcome outcome) {
    return outcome == GateOutcome::Passed      ? "Passed"
           : outcome == GateOutcome::Regressed ? "Regressed"
                                               : "Not comparable";
}

std::string markdownOf(Checked result) {
    std::string text = fmt::format("### Kernel check: {}\n\n{}.\n\n", lowered(titleOf(result.outcome)),
                                   markdownText(result.headline));
    for (const auto& reason : result.reasons) {
        text += "- " + markdownText(reason) + (&reason == &result.reasons.back() ? "\n\n" : "\n");
    }
    Sheet& cases = result.cases;
    if (cases.items.empty()) {
        return text;
    }
    const auto all = counted(std::ssize(cases.items), "case");
    cases.title = cases.items.size() > maxRowsInMarkdown
                      ? fmt::format("The worst {} of {}", maxRowsInMarkdown, all)
                      : "The worst first";
    cases.items.resize(std::min(cases.items.size(), maxRowsInMarkdown));
    return text + fmt::format("<details{}><summary>{}</summary>\n\n{}\n</details>\n",
                              result.outcome == GateOutcome::Passed ? "" : " open", all,
                              sheetText(cases, SheetFormat::Markdown));
}

std::string checkJson(const Checked& result) {
    const auto& interval = result.overall.interval;
    return JsonObject()
        .add("outcome", nameOf(result.outcome))
        .add("ratio", result.overall.ratio)
        .add("ratioLow", interval ? std::optional(interval->low) : std::nullopt)
        .add("ratioHigh", interval ? std::optional(interval->high) : std::nullopt)
        .add("against", result.against)
        .add("reasons", result.reasons)
        .addRaw("cases", sheetText(result.cases, SheetFormat::Json))
        .text();
}

Exit print(const Invocation& invocation, const Checked& result) {
    Exit exit = Exit::Done;
    if (invocation.wantsJson()) {
        invocation.print("", checkJson(result));
    } else if (invocation.format == SheetFormat::Markdown) {
        invocation.out() << markdownOf(result);
    } else {
        if (!invocation.format) {
            invocation.print(fmt::format("{}. {}.", titleOf(result.outcome),
                                         replaced(result.headline, "Not comparable: another", "Another")),
                             "");
            for (const auto& reason : result.reasons) {
                invocation.print("  " + reason, "");
            }
            invocation.out() << '\n';
        }
        exit = invocation.print(result.cases);
    }
    return std::max(exit, result.outcome == GateOutcome::Passed ? Exit::Done : Exit::Failed);
}

Exit check(const Invocation& invocation) {
    const auto slowdown = limitIn(invocation, "--max-slowdown", GateLimits().slowdown);
    const auto caseSlowdown =
        slowdown ? limitIn(invocation, "--max-case-slowdown", GateLimits().caseSlowdown) : slowdown;
    if (!caseSlowdown) {
        return caseSlowdown.error();
    }
    const auto against = invocation.option("--against");
    if (!against) {
        return invocation.fail(
            "say what to check it against: --against a file, a trial's id, previous, best or pinned",
            Exit::Usage);
    }
    const auto baseline = enumNamed<Baseline>(baselineNames, lowered(*against));
    std::optional<Opened> library;
    if (baseline || parseInteger(*against) || parseInteger(invocation.operands.front())) {
        auto opened = invocation.open();
        if (!opened) {
            return opened.error();
        }
        library = std::move(*opened);
    }
    const Opened* opened = library ? &*library : nullptr;
    const auto fresh = sideOf(invocation, invocation.operands.front(), opened);
    if (!fresh) {
        return fresh.error();
    }
    const auto old = baseline && library ? rivalOf(invocation, *fresh, *baseline, *library)
                                         : sideOf(invocation, *against, opened);
    if (!old) {
        return old.error();
    }
    if (!old->trial) {
        return print(invocation,
                     {.headline = "There is nothing to check it against",
                      .reasons = {fmt::format("The library has no {} version of {} on this GPU.",
                                              lowered(*against), fresh->trial->statedOperation())}});
    }
    return print(invocation,
                 checked(*old, *fresh,
                         library ? library->snapshot : std::make_shared<const Snapshot>(Records()),
                         {*slowdown, *caseSlowdown}));
}

} // namespace

std::vector<Command> checkCommands() {
    return {
        {.name = "check",
         .summary = "Fail if a trial is slower than another, or has a case that newly fails or is missing",
         .run = check,
         .operands = {"NEW", "A file, or a trial's id", 1, 1},
         .prints = Prints::List,
         .options = {{"--against", "OLD",
                      "A file, a trial's id, or its problem's previous, best or pinned version"},
                     {"--max-slowdown", "PERCENT", "Of the geometric mean (default: 3%)"},
                     {"--max-case-slowdown", "PERCENT", "Of any one case (default: 10%)"},
                     {"--operation", "NAME", "Of files that hold several, use this one's trials"},
                     {"--gpu", "NAME", "The GPU, where a file names none"}},
         .reportsFailure = true}};
}

} // namespace ks::cli
