// The gate for CI.
#include "app/cli/check_sides.h"
#include "app/cli/trial_commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/reports/sheets/comparison_sheets.h"
#include "models/reports/tool_text.h"
#include "models/reports/trial_comparison_text.h"
#include "models/trials/progress.h"

#include <fmt/format.h>

#include <algorithm>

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
    if (auto line = fastPLine(comparison); !line.empty()) {
        outcome.reasons.push_back(std::move(line));
    }
    if (assessed->implausible()) {
        outcome.reasons.emplace_back("A new time is below its speed-of-light bound, which is implausible.");
    }
    return outcome;
}

/// Each of two files' series against its like. The worst stands for them all, and any that is gone fails.
Checked checkedEach(std::span<const Side> old, std::span<const Side> fresh, const SnapshotPtr& snapshot,
                    GateLimits limits) {
    const auto badness = [](const Checked& one) {
        return std::tuple(one.outcome == GateOutcome::Regressed, one.outcome != GateOutcome::Passed,
                          one.overall.ratio);
    };
    std::optional<Checked> worst;
    std::vector<std::string> reasons;
    std::vector<std::string> missing;
    for (const Side& before : old) {
        const auto after = std::ranges::find(fresh, before.series, &Side::series);
        if (after == fresh.end()) {
            missing.push_back(before.series);
            continue;
        }
        auto result = checked(before, *after, snapshot, limits);
        // Where every case was skipped, there was nothing to lose.
        if (std::ranges::all_of(std::array{before.trial, after->trial}, [](const TrialPtr& trial) {
                return std::ranges::count(trial->cases, CaseOutcome::Skipped, &TrialCase::outcome) ==
                       std::ssize(trial->cases);
            })) {
            continue;
        }
        for (const auto& reason : result.reasons) {
            reasons.push_back(before.series + ": " + reason);
        }
        result.headline =
            fmt::format("Of {} series, the worst is {}. {}", old.size(), before.series, result.headline);
        if (!worst || badness(result) > badness(*worst)) {
            worst = std::move(result);
        }
    }
    if (!worst) {
        return {.headline = "The two files share no benchmark, GPU and column",
                .reasons = {"Choose one of each with --operation, --solution or --gpu."}};
    }
    if (!missing.empty()) {
        worst->outcome = GateOutcome::Regressed;
        reasons.push_back("The new file lacks " + joined(missing, "; ") + '.');
    }
    worst->reasons = std::move(reasons);
    return std::move(*worst);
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

Exit printCheck(const Invocation& invocation, const Checked& result) {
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
    const auto fresh = sidesOf(invocation, invocation.operands.front(), opened);
    const auto old = !fresh                ? fresh
                     : baseline && library ? rivalOf(invocation, fresh->front(), *baseline, *library)
                                           : sidesOf(invocation, *against, opened);
    if (!old) {
        return old.error();
    }
    const auto snapshot = library ? library->snapshot : std::make_shared<const Snapshot>(Records());
    const GateLimits limits{*slowdown, *caseSlowdown};
    if (const auto& many = fresh->size() > old->size() ? *fresh : *old; many.size() > 1) {
        if (library) {
            return invocation.fail(fmt::format(
                "{} holds trials of {} and of {}. Choose one with --operation, --solution or --gpu",
                many.front().trial->title(), many.front().series, many.back().series));
        }
        return printCheck(invocation, checkedEach(*old, *fresh, snapshot, limits));
    }
    if (old->empty()) {
        return printCheck(
            invocation,
            {.headline = "There is nothing to check it against",
             .reasons = {fmt::format("The library has no {} version of {} on this GPU.", lowered(*against),
                                     fresh->front().trial->statedOperation())}});
    }
    return printCheck(invocation, checked(old->front(), fresh->front(), snapshot, limits));
}

} // namespace

std::vector<Command> checkCommands() {
    std::vector<Option> options{
        {"--against", "OLD", "A file, a trial's id, or its problem's previous, best or pinned version"},
        {"--max-slowdown", "PERCENT", "Of the geometric mean (default: 3%)"},
        {"--max-case-slowdown", "PERCENT", "Of any one case (default: 10%)"},
        {"--operation", "NAME", "Of files that hold several, use this one's trials"},
        {"--solution", "NAME", "Likewise, such as a table's column"}};
    std::ranges::copy(readingOptions(), std::back_inserter(options));
    return {
        {.name = "check",
         .summary = "Fail if a trial is slower than another, or has a case that newly fails or is missing",
         .run = check,
         .operands = {"NEW", "A file, or a trial's id", 1, 1},
         .prints = Prints::List,
         .options = options,
         .reportsFailure = true}};
}

} // namespace ks::cli
