#include "app/cli/check_sides.h"

#include "app/cli/trial_commands.h"
#include "models/base/text.h"
#include "models/formats/read_records.h"
#include "models/formats/trial_sink.h"
#include "models/library/trial_store.h"
#include "models/trials/operation_index.h"
#include "models/trials/tools.h"

#include <algorithm>

namespace ks::cli {
namespace {

/// Two files need no library, so one that can't be opened just remembers none.
std::shared_ptr<const std::vector<KnownTable>> rememberedTables(const Invocation& invocation) {
    if (std::error_code unknown; !std::filesystem::exists(invocation.library, unknown)) {
        return nullptr;
    }
    const auto library = invocation.openForReading();
    const auto notebook = library ? library->notebook() : library.error();
    return notebook ? std::make_shared<const std::vector<KnownTable>>(notebook->tables) : nullptr;
}

bool isOfOperation(const Trial& trial, std::string_view name) {
    if (trial.harness == tools::kernelBench) {
        return !kernelBenchLevelOf(trial) || kernelBenchLevelOf(trial) == kernelBenchLevelIn(name);
    }
    return looseName(trial.operation) == looseName(name) ||
           (trial.harness && trial.operation == unknownOperation);
}

/// Keeps those that --operation, --solution and --gpu choose.
void choose(const Invocation& invocation, std::vector<TracedTrial>& trials) {
    if (const auto name = invocation.option("--operation")) {
        std::erase_if(trials, [&](const TracedTrial& one) { return !isOfOperation(one.trial, *name); });
        for (auto& one : trials) {
            one.trial.chosenOperation =
                one.trial.harness && looseName(one.trial.operation) != looseName(*name)
                    ? name
                    : one.trial.chosenOperation;
        }
    }
    if (const auto name = invocation.option("--solution")) {
        std::erase_if(trials,
                      [&](const TracedTrial& one) { return lowered(one.trial.solution) != lowered(*name); });
    }
    const auto gpu = invocation.option("--gpu");
    const auto isOnIt = [&](const TracedTrial& one) {
        return gpu && isSameGpu(*gpu, one.trial.gpu.value_or(""));
    };
    if (std::ranges::any_of(trials, isOnIt)) {
        std::erase_if(trials, std::not_fn(isOnIt));
    }
}

Outcome<std::vector<Side>> readSides(const Invocation& invocation, const std::string& operand) {
    Input input = inputFor(invocation, operand);
    input.knownTables = rememberedTables(invocation);
    TrialSink sink;
    const auto report = readRecords(input, sink, Severity::Warning);
    const bool damaged = invocation.report(report.problems) != Exit::Done;
    if (report.outcome != ReadOutcome::Read) {
        return Exit::Failed;
    }
    auto& trials = sink.trials;
    choose(invocation, trials);
    if (trials.empty()) {
        return invocation.fail(fmt::format("{} holds no trial{}", input.name,
                                           invocation.has("--solution")    ? " of that solution"
                                           : invocation.has("--operation") ? " of that operation"
                                                                           : ""));
    }
    std::map<std::string, const TracedTrial*> latest;
    for (const auto& one : trials) {
        const auto operation =
            one.trial.harness && one.trial.operation == unknownOperation ? "" : lowered(one.trial.operation);
        auto& kept = latest[joined(
            {one.rival, joined({operation, GpuId(one.trial.gpu.value_or("")).key()}, " on ")}, ", ")];
        kept = kept == nullptr || one.trial.date().time >= kept->trial.date().time ? &one : kept;
    }
    if (latest.size() > 1 && !trials.front().trial.harness) {
        return invocation.fail(fmt::format("{} holds trials of {} and of {}. Choose one with --operation, or "
                                           "import it and give a trial's id",
                                           input.name, latest.begin()->first, latest.rbegin()->first));
    }
    if (trials.size() > latest.size()) {
        invocation.report(
            {Severity::Warning, input.name, std::nullopt,
             fmt::format("it holds {}. The latest {}", counted(std::ssize(trials), "trial"),
                         latest.size() > 1 ? "of each kind are used"
                                           : "is used: " + excerpt(latest.begin()->second->trial.solution))});
    }
    std::vector<Side> sides;
    for (const auto& [series, traced] : latest) {
        Trial trial = traced->trial;
        trial.name = input.name;
        sides.push_back({std::make_shared<const Trial>(std::move(trial)), *traced, damaged, series});
    }
    return sides;
}

} // namespace

Outcome<std::vector<Side>> sidesOf(const Invocation& invocation, const std::string& operand,
                                   const Opened* opened) {
    if (opened == nullptr || !parseInteger(operand)) {
        return readSides(invocation, operand);
    }
    const auto named = findTrials(invocation, opened->library, {&operand, 1});
    if (!named) {
        return named.error();
    }
    return std::vector{Side{named->front()}};
}

Outcome<std::vector<Side>> rivalOf(const Invocation& invocation, const Side& fresh, Baseline baseline,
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
    return rival ? sidesOf(invocation, std::to_string(progress.steps[*rival].trial->id), &opened)
                 : std::vector<Side>();
}

} // namespace ks::cli
