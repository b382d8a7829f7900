#include "models/reports/tool_text.h"

#include "models/base/text.h"
#include "models/reports/display.h"
#include "models/trials/tools.h"

#include <algorithm>

namespace ks {

std::optional<std::string> toolsMissingLine(const TrialFigures& figures) {
    const TrialHead& trial = *figures.listed;
    const SuiteLink& link = *figures.link;
    if (!trial.harness) {
        return std::nullopt;
    }
    if (trial.harness == tools::kernelBench) {
        return kernelBenchLevelOf(trial)
                   ? "No projection: KernelBench has no ranking. Cases shows each problem's published time, "
                     "where the library has it."
                   : "No published times: KernelBench's file doesn't say its level. Say which it was.";
    }
    if (trial.harness == tools::gpuMode && figures.projection) {
        return "";
    }
    if (trial.harness == tools::gpuMode && link.operation == nullptr && link.alternatives.empty() &&
        !trial.chosenOperation) {
        return figures.catalogDate
                   ? fmt::format(
                         "No projection: no problem of GPU MODE in the catalog of {} has these cases.",
                         figures.catalogDate->date())
                   : "No projection: import the catalog, which has GPU MODE's leaderboards.";
    }
    if (trial.harness == tools::starterKit && link.suite != nullptr && figures.suiteCasesRun == 0) {
        return "No score and no projection: the starter kit gives no axes, and the library has no case with "
               "these uuids.";
    }
    if (const bool ofSource = trial.harness == tools::liger || trial.harness == tools::gpuMode ||
                              trial.harness == tools::starterKit;
        ofSource && link.operation != nullptr && link.suite == nullptr) {
        return "No projection: its cases are published one by one. Cases sets each against the best, where "
               "the library has that case.";
    }
    if (trial.harness == tools::liger && link.operation == nullptr) {
        return fmt::format("No published times: the library has no operation called {}.", link.problemName);
    }
    // These tools are no source of the catalog, so no link was to be expected.
    if (link.operation == nullptr && link.alternatives.empty() && !trial.chosenOperation &&
        std::ranges::count(tools::unpublished, *trial.harness) > 0) {
        return "";
    }
    return std::nullopt;
}

std::string fastPLine(const TrialChange& change) {
    const auto isBaseline = [](const ListedTrialPtr& trial) {
        return trial->solution == kernelBenchBaseline;
    };
    if (change.first->harness != tools::kernelBench || change.second->harness != tools::kernelBench ||
        isBaseline(change.first) == isBaseline(change.second)) {
        return "";
    }
    if (std::ranges::count(change.differs, "operation") > 0) {
        return "";
    }
    const bool baselineIsFirst = isBaseline(change.first);
    const ListedTrial& own = baselineIsFirst ? *change.second : *change.first;
    const auto share = [&](std::ptrdiff_t count) {
        return fmt::format("{} ({})",
                           formatPercent(static_cast<double>(count) / static_cast<double>(own.cases.size())),
                           count);
    };
    const auto fasterBy = [&](double p) {
        return share(std::ranges::count_if(change.cases, [&](const CaseChange& item) {
            return item.ratio && (baselineIsFirst ? 1 / *item.ratio : *item.ratio) > p;
        }));
    };
    return fmt::format(
        "Of {}, {} are correct (fast_0), {} are also faster than the baseline (fast_1) and {} "
        "over twice as fast (fast_2).{}",
        counted(std::ssize(own.cases), "problem"),
        share(std::ranges::count(own.cases, CaseOutcome::Passed, &ListedCase::outcome)), fasterBy(1),
        fasterBy(2),
        std::string(kernelBenchLevelOf(own) ? "" : " Their level is taken to be the baseline's.") +
            (change.differs.empty() ? "" : " The baseline is of another GPU, so only fast_0 holds."));
}

} // namespace ks
