#include "models/analysis/assessment.h"

#include "models/analysis/names.h"
#include "models/analysis/sol_score.h"
#include "models/records/gpu_names.h"
#include "models/records/text.h"

#include <algorithm>
#include <set>

namespace ks {
namespace {

/// For each case of the suite, the trial's. Cases with the same axes join in order.
using Joined = std::vector<const TrialCase*>;

Joined join(const Trial& trial, const Workload& suite, const Operation* definition) {
    const auto cases = suite.cases.all();
    Joined joined(cases.size());
    for (const auto& item : trial.cases) {
        for (std::size_t i = 0; i < joined.size(); ++i) {
            if (joined[i] == nullptr && isCaseOf(item.axes, cases[i], definition)) {
                joined[i] = &item;
                break;
            }
        }
    }
    return joined;
}

/// Where a problem has had several suites: the one that the trial covers best, then the one with bounds.
Joined chooseSuite(Assessment& result, const Snapshot& snapshot) {
    Joined best;
    std::tuple<double, bool, std::ptrdiff_t, Digest> bestMerit;
    for (const Workload* suite : result.operation->suites) {
        auto joined = join(*result.trial, *suite, result.operation->definitionOf(*suite));
        const auto covered = std::ssize(joined) - std::ranges::count(joined, nullptr);
        const std::tuple merit(static_cast<double>(covered) / static_cast<double>(joined.size()),
                               snapshot.problemOf(suite->digest) != nullptr, covered, suite->digest);
        if (result.suite == nullptr || merit > bestMerit) {
            result.suite = suite;
            result.problem = snapshot.problemOf(suite->digest);
            best = std::move(joined);
            bestMerit = merit;
        }
    }
    return best;
}

Axes variableAxes(Axes axes, const Operation* definition) {
    if (definition != nullptr) {
        std::erase_if(axes, [&](const AxisValue& axis) {
            return valueOfAxis(definition->constants, axis.name) ||
                   std::ranges::count(definition->derived, axis.name, &DerivedAxis::name) > 0;
        });
    }
    return axes;
}

void listCases(Assessment& result, const Joined& joined) {
    const bool boundsHold = result.boundsHold();
    const auto suiteCases = joined.empty() ? std::vector<Axes>() : result.suite->cases.all();
    for (std::size_t i = 0; i < joined.size(); ++i) {
        AssessedCase& item = result.cases.emplace_back(AssessedCase{.measured = joined[i], .place = i});
        if (joined[i] == nullptr) {
            item.axes = variableAxes(suiteCases[i], result.operation->definitionOf(*result.suite));
        }
        if (boundsHold && !result.problem->baselinesNs.empty()) {
            item.baselineNs = result.problem->baselinesNs[i];
        }
        if (boundsHold && !result.problem->boundsNs.empty()) {
            item.boundNs = result.problem->boundsNs[i];
        }
    }
    for (const auto& measured : result.trial->cases) {
        if (std::ranges::count(joined, &measured) == 0) {
            result.cases.push_back({.measured = &measured});
        }
    }

    std::vector<double> times;
    for (auto& item : result.cases) {
        if (item.measured == nullptr) {
            continue;
        }
        item.axes = item.measured->axes;
        result.suiteCasesRun += item.place ? 1 : 0;
        if (!item.measured->passed()) {
            continue;
        }
        result.suiteCasesPassed += item.place ? 1 : 0;
        times.push_back(*item.measured->latencyNs);
        item.timeNs = times.back() * result.options.calibration;
        item.score = item.baselineNs && item.boundNs ? solScore(*item.timeNs, *item.baselineNs, *item.boundNs)
                                                     : std::nullopt;
        if (item.score) {
            item.scoreLost = (1 - *item.score) / static_cast<double>(joined.size());
        }
    }
    result.passed = static_cast<int>(times.size());
    result.geomeanNs = geometricMean(times);
    result.complete = !joined.empty() && result.suiteCasesPassed == std::ssize(joined);
}

void findGroups(Assessment& result) {
    std::ranges::copy_if(result.operation->groups, std::back_inserter(result.groups),
                         [&](const Group* group) {
                             return group->workload == result.suite && group->leader != nullptr &&
                                    group->leader->latencyNs() &&
                                    isProduct(result.trial->gpu.value_or(""), gpuOf(*group).value_or(""));
                         });
    std::ranges::stable_sort(result.groups, std::greater(), [](const Group* group) {
        return std::pair(naturalKey(stackOf(*group).value_or("")), group->ranked);
    });
}

/// The trial must be complete, with the suite's cases still first.
void scoreAndProject(Assessment& result) {
    const auto cases = std::span(result.cases).first(result.suite->cases.size());
    std::vector<double> times;
    std::vector<ScoredTime> scored;
    double sum = 0;
    for (const auto& item : cases) {
        times.push_back(*item.timeNs);
        if (item.score) {
            scored.push_back({*item.timeNs, *item.baselineNs, *item.boundNs});
            sum += *item.score;
        }
    }
    result.suiteNs = geometricMean(times);
    if (scored.size() == cases.size()) {
        result.solScore = sum / static_cast<double>(cases.size());
    }
    if (cases.front().baselineNs) {
        result.fasterCases = static_cast<int>(std::ranges::count_if(
            cases, [](const AssessedCase& item) { return item.timeNs < item.baselineNs; }));
    }
    if (const Group* group = result.group()) {
        Projection projection{placeIn(*group, result.suiteNs, result.solScore)};
        projection.approximate =
            group->record().source != solExecBench ||
            result.trial->harness.value_or(std::string(officialHarness)) != officialHarness;
        projection.latencySpeedup = projection.ratioToLeader().value_or(1);
        if (projection.scoreRank) {
            projection.scoreSpeedup = speedupToScore(scored, *group->scoreLeader->record->solScore);
        }
        result.projection = projection;
    }
}

} // namespace

const Group* Assessment::group() const {
    const auto found = std::ranges::find_if(groups, [&](const Group* candidate) {
        const auto stack = stackOf(*candidate);
        return !options.stack || stack == options.stack || stack == "v" + *options.stack;
    });
    return found != groups.end() ? *found : nullptr;
}

bool isCaseOf(const Axes& stated, const Axes& published, const Operation* definition) {
    // With no axes of its own, a case could stand for any.
    if (stated.empty()) {
        return variableAxes(published, definition).empty();
    }
    return std::ranges::all_of(stated, [&](const AxisValue& axis) {
        const auto name = lowered(axis.name);
        auto value = valueOfAxis(published, name);
        if (!value && definition != nullptr) {
            value = valueOfAxis(completedAxes(published, definition->constants, definition->derived), name);
        }
        return value == axis.value;
    });
}

Assessment assess(TrialPtr trial, const Snapshot& snapshot, AssessOptions options) {
    Assessment result{std::move(trial), std::move(options)};
    result.catalogDate = snapshot.catalogDate();
    result.operation = snapshot.operationNamed(result.trial->operation);
    listCases(result, result.operation != nullptr ? chooseSuite(result, snapshot) : Joined());
    if (result.suite != nullptr) {
        findGroups(result);
    }
    if (result.complete) {
        scoreAndProject(result);
    }
    std::ranges::stable_sort(result.cases, std::greater(), [](const AssessedCase& item) {
        return std::tuple(item.failed(), item.measured != nullptr, item.scoreLost);
    });
    return result;
}

PublishedBest bestPublished(const Assessment& assessment, const AssessedCase& item) {
    if (assessment.operation == nullptr) {
        return {};
    }
    const auto onSameGpu = [&](const Run* run) {
        return isProduct(assessment.trial->gpu.value_or(""), gpuOf(*run->group).value_or(""));
    };
    const auto demerit = [&](const Run* run) { return std::pair(!onSameGpu(run), run->latencyNs()); };
    const Run* best = nullptr;
    std::set<const Workload*> workloads;
    for (const Group* group : assessment.operation->groups) {
        const Run* leader = group->leader;
        if (leader != nullptr && leader->latencyNs() && !group->workload->isSuite &&
            isCaseOf(item.axes, group->workload->cases.front(), group->definition)) {
            workloads.insert(group->workload);
            best = best == nullptr || demerit(leader) < demerit(best) ? leader : best;
        }
    }
    return {best, best != nullptr && workloads.size() == 1 && onSameGpu(best)};
}

void Assessor::setOptions(std::optional<double> calibration, std::optional<std::string> stack) {
    calibration_ = calibration;
    stack_ = std::move(stack);
    assessed_.clear();
}

AssessmentPtr Assessor::of(const TrialPtr& trial, const std::optional<std::string>& stack) {
    const double calibration = calibration_ ? *calibration_ : trials_->calibrationOf(trial->gpu);
    const auto afresh = [&](const std::optional<std::string>& wanted) {
        auto assessment = std::make_shared<Assessment>(assess(trial, *snapshot_, {calibration, wanted}));
        assessment->snapshot = snapshot_;
        return assessment;
    };
    auto& known = assessed_[trial->id];
    if (!known || known->trial != trial || known->options.calibration != calibration) {
        known = afresh(stack_);
    }
    const auto isAnother = [&](const Group* group) {
        return stackOf(*group) == stack && group != known->group();
    };
    return stack && std::ranges::any_of(known->groups, isAnother) ? afresh(stack) : known;
}

std::vector<AssessmentPtr> Assessor::projectedOn(const Group& group) {
    std::vector<AssessmentPtr> found;
    const auto operation = lowered(group.operation.value_or(""));
    for (const auto& trial : trials_->trials) {
        if (trial->operation.size() == operation.size() && lowered(trial->operation) == operation) {
            if (auto own = of(trial, stackOf(group)); own->projection && own->projection->group == &group) {
                found.push_back(std::move(own));
            }
        }
    }
    return found;
}

} // namespace ks
