#include "models/analysis/trial_comparison.h"

#include "models/analysis/display.h"
#include "models/analysis/sol_score.h"
#include "models/records/gpu_names.h"
#include "models/records/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using enum CaseVerdict;

/// Harnesses differ in whether they list constant axes.
bool sameAxes(const Axes& a, const Axes& b) {
    const Axes& fewer = a.size() < b.size() ? a : b;
    Axes more = a.size() < b.size() ? b : a;
    for (auto& axis : more) {
        axis.name = lowered(axis.name);
    }
    return isCaseOf(fewer, more, nullptr);
}

/// A trace names no timer, and both harnesses that write traces use the leaderboard's.
std::string timerOf(const Trial& trial) {
    return trial.timer.value_or(std::string(officialTimer));
}

bool onSameGpu(const Trial& a, const Trial& b) {
    return a.gpu == b.gpu || gpuKey(a.gpu.value_or("")) == gpuKey(b.gpu.value_or(""));
}

bool ofSameOperation(const Trial& a, const Trial& b) {
    return a.operation.size() == b.operation.size() && lowered(a.operation) == lowered(b.operation);
}

CaseVerdict verdictOf(const ComparedCase& item, bool comparable) {
    if (item.first == nullptr || item.second == nullptr) {
        return item.first != nullptr ? OnlyFirst : OnlySecond;
    }
    if (!item.ratio || !comparable) {
        return item.ratio ? NotComparable : Failed;
    }
    const auto first = spreadOf(*item.first);
    const auto second = spreadOf(*item.second);
    if (!first || !second) {
        return NoiseUnknown;
    }
    return second->high < first->low ? Faster : second->low > first->high ? Slower : WithinNoise;
}

std::vector<ComparedCase> paired(const Trial& first, const Trial& second) {
    std::vector<ComparedCase> cases;
    cases.reserve(first.cases.size());
    for (const auto& item : first.cases) {
        cases.push_back({&item});
    }
    std::vector<const TrialCase*> left;
    std::ranges::transform(second.cases, std::back_inserter(left),
                           [](const TrialCase& item) { return &item; });
    // Cases with the same axes are told apart by their uuids, and else join in order.
    for (const bool byUuid : {true, false}) {
        for (auto& pair : cases) {
            const auto found = std::ranges::find_if(left, [&](const TrialCase* item) {
                return pair.second == nullptr && (!byUuid || item->uuid == pair.first->uuid) &&
                       sameAxes(item->axes, pair.first->axes);
            });
            if (found != left.end()) {
                pair.second = *found;
                left.erase(found);
            }
        }
    }
    for (const TrialCase* item : left) {
        cases.push_back({nullptr, item});
    }
    return cases;
}

bool passedSameCases(const Trial& a, const Trial& b) {
    return a.cases.size() == b.cases.size() &&
           std::ranges::all_of(paired(a, b), [](const ComparedCase& item) {
               return item.first != nullptr && item.second != nullptr && item.first->passed() &&
                      item.second->passed();
           });
}

} // namespace

std::optional<Interval> spreadOf(const TrialCase& item) {
    if (item.samplesNs.size() < 2) {
        return std::nullopt;
    }
    const double tail = item.samplesNs.size() >= 10 ? 0.25 : 0;
    return Interval{quantile(item.samplesNs, tail), quantile(item.samplesNs, 1 - tail)};
}

TrialComparison compareTrials(TrialPtr first, TrialPtr second) {
    TrialComparison result{.cases = paired(*first, *second)};
    for (const auto& [aspect, same] : {std::pair{"operation", ofSameOperation(*first, *second)},
                                       {"GPU", onSameGpu(*first, *second)},
                                       {"timer", timerOf(*first) == timerOf(*second)}}) {
        if (!same) {
            result.differs.emplace_back(aspect);
        }
    }
    std::vector<double> ratios;
    for (auto& item : result.cases) {
        if (item.first != nullptr && item.second != nullptr && item.first->passed() &&
            item.second->passed()) {
            item.ratio = ratios.emplace_back(*item.second->latencyNs / *item.first->latencyNs);
        }
        item.verdict = verdictOf(item, result.differs.empty());
    }
    std::ranges::stable_sort(result.cases, {}, [](const ComparedCase& item) {
        return std::pair(item.verdict == Failed ? 0 : item.ratio ? 1 : 2, -item.ratio.value_or(0));
    });
    result.ratio = geometricMean(ratios);
    result.first = std::move(first);
    result.second = std::move(second);
    return result;
}

std::string TrialComparison::headline() const {
    const auto shared =
        std::ranges::count_if(cases, [](const ComparedCase& item) { return item.ratio.has_value(); });
    const auto figure =
        ratio ? fmt::format("Trial {} takes {} the time of trial {}, over {} that both passed", second->id,
                            formatRatio(*ratio), first->id, counted(shared, "case"))
              : fmt::format("Trials {} and {} have no passed case in common", first->id, second->id);
    return differs.empty() ? figure
                           : fmt::format("Not comparable: another {}. {}", joined(differs, " and "), figure);
}

std::string TrialComparison::tally() const {
    std::map<CaseVerdict, std::pair<int, const ComparedCase*>> counts;
    for (const auto& item : cases) {
        counts[item.verdict] = {counts[item.verdict].first + 1, &item};
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [verdict, found] : counts) {
        parts.push_back(
            fmt::format("{} {}", found.first, verdict == Failed ? "failed" : verdictText(*found.second)));
    }
    return joined(parts) + (counts.contains(NoiseUnknown)
                                ? ". A case is called faster or slower only when both trials repeat it."
                                : ".");
}

std::string TrialComparison::verdictText(const ComparedCase& item) const {
    if (item.verdict == OnlyFirst || item.verdict == OnlySecond) {
        return fmt::format("only in trial {}", (item.verdict == OnlyFirst ? first : second)->id);
    }
    if (item.verdict == Failed) {
        return item.first->passed() || item.second->passed()
                   ? fmt::format("failed in trial {}", (item.first->passed() ? second : first)->id)
                   : "failed in both";
    }
    return replaced(nameOf(item.verdict), "_", " ");
}

std::vector<ProgressStep> progressOf(const TrialPtr& trial, Assessor& assessor) {
    std::vector<ProgressStep> steps;
    for (const auto& other : assessor.trials()->trials) {
        if (ofSameOperation(*other, *trial) && onSameGpu(*other, *trial)) {
            steps.push_back({assessor.of(other)});
        }
    }
    std::ranges::stable_sort(steps, {},
                             [](const ProgressStep& step) { return step.assessment->trial->date().time; });
    // Without a complete trial to set the standard, this one's cases do.
    const bool anyComplete =
        std::ranges::any_of(steps, [](const ProgressStep& step) { return step.assessment->complete; });
    std::optional<double> record;
    for (auto& step : steps) {
        const Assessment& assessment = *step.assessment;
        step.timeNs = assessment.complete ? assessment.suiteNs
                      : assessment.geomeanNs
                          ? std::optional(*assessment.geomeanNs * assessment.options.calibration)
                          : std::nullopt;
        step.comparable = timerOf(*assessment.trial) == timerOf(*trial) &&
                          (anyComplete ? assessment.complete : passedSameCases(*assessment.trial, *trial));
        step.best = step.comparable && (!record || step.timeNs < record);
        record = step.best ? step.timeNs : record;
    }
    return steps;
}

} // namespace ks
