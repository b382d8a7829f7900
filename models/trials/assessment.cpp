#include "models/trials/assessment.h"

#include "models/catalog/sol_score.h"
#include "models/trials/published_cases.h"

#include <algorithm>
#include <set>

namespace ks {
namespace {

void listCases(Assessment& result) {
    const SuiteLink& link = *result.link;
    const auto& measured = result.trial->cases;
    const auto suiteCases = link.suite != nullptr ? link.suite->cases.all() : std::vector<Axes>();
    const auto* definition = link.suite != nullptr ? link.operation->definitionOf(*link.suite) : nullptr;
    std::vector<bool> inSuite(measured.size());
    for (std::size_t i = 0; i < link.cases.size(); ++i) {
        AssessedCase& item = result.cases.emplace_back(
            AssessedCase{.place = i, .baselineNs = result.baselineNs(i), .boundNs = result.boundNs(i)});
        if (const auto place = link.cases[i]) {
            item.measured = &measured.at(*place);
            inSuite[*place] = true;
        } else {
            item.parameters = parametersOf(variableAxes(suiteCases[i], definition));
        }
    }
    for (std::size_t i = 0; i < measured.size(); ++i) {
        if (!inSuite[i]) {
            result.cases.push_back({.measured = &measured[i]});
        }
    }
}

void scoreCase(AssessedCase& item, const TrialFigures& figures) {
    item.parameters = item.measured->parameters;
    if (const auto time = item.measured->timeNs()) {
        item.timeNs = *time * figures.options.calibration;
        item.score = item.baselineNs && item.boundNs ? solScore(*item.timeNs, *item.baselineNs, *item.boundNs)
                                                     : std::nullopt;
    }
    if (item.score) {
        item.scoreLost = (1 - *item.score) / static_cast<double>(figures.link->cases.size());
    }
}

} // namespace

Assessment assess(TrialPtr trial, TrialFigures figures) {
    Assessment result{std::move(figures), std::move(trial)};
    listCases(result);
    for (auto& item : result.cases) {
        if (item.measured != nullptr) {
            scoreCase(item, result);
        }
    }
    std::ranges::stable_sort(result.cases, std::greater(), [](const AssessedCase& item) {
        return std::tuple(item.failed(), item.measured != nullptr, item.scoreLost);
    });
    return result;
}

PublishedBest bestPublished(const Assessment& assessment, const AssessedCase& item) {
    const Trial& trial = *assessment.trial;
    const KnownOperation* operation =
        operationOfCase(trial, item.parameters, *assessment.link, *assessment.snapshot);
    if (operation == nullptr) {
        return {};
    }
    const auto stated = withAxes(trial, item.parameters, *operation);
    const auto onItsGpu = [&](const Run* run) { return ranOn(*run->group, trial.gpu.value_or("")); };
    const auto demerit = [&](const Run* run) { return std::pair(!onItsGpu(run), run->latencyNs()); };
    const Run* best = nullptr;
    std::set<const Workload*> workloads;
    for (const Group* group : operation->groups) {
        const Run* leader = group->leader;
        if (leader != nullptr && leader->latencyNs() && !group->workload->isSuite &&
            isGroupOfCase(trial, stated, *group)) {
            workloads.insert(group->workload);
            best = best == nullptr || demerit(leader) < demerit(best) ? leader : best;
        }
    }
    return {best, best != nullptr && workloads.size() == 1 && onItsGpu(best) && !trial.profiled};
}

} // namespace ks
