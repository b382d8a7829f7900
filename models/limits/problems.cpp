#include "models/limits/problems.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/openings.h"
#include "models/hardware/gpu_identity.h"
#include "models/trials/assessor.h"
#include "models/trials/operation_index.h"
#include "models/trials/suite_link.h"

#include <algorithm>
#include <set>

namespace ks {
namespace {

/// What SOL-ExecBench ranks on, which a problem's folder doesn't say.
constexpr std::string_view leaderboardGpu = "B200";

bool isSuite(const Group& group) {
    return group.workload != nullptr && group.workload->isSuite;
}

Distance distanceOfLeader(const Group& group, Limits& limits) {
    return group.leader != nullptr ? limits.ofRun(*group.leader) : limits.ofTime(group, std::nullopt);
}

Headroom headroomOf(const std::string& name, const Group* group, Limits& limits) {
    Headroom row{.name = name, .level = levelOf(limits.snapshot(), name), .group = group};
    if (group != nullptr) {
        const auto families = familiesOf(*group);
        row.family = families.empty() ? std::nullopt : std::optional(families.front());
        row.entrants = group->leader != nullptr ? std::optional(entrantsOf(*group)) : std::nullopt;
        row.distance = distanceOfLeader(*group, limits);
    } else if (const KnownOperation* known = limits.snapshot().operationNamed(name)) {
        row.family = known->definitions.back()->family;
    }
    return row;
}

std::vector<std::string> modelsOf(const KnownOperation* known, const ProblemOutline* outline) {
    constexpr std::string_view prefix = "model:";
    std::set<std::string> models;
    for (const auto* listing : known != nullptr ? known->listings : std::vector<const OperationListing*>()) {
        for (const auto& tag : listing->tags) {
            if (tag.starts_with(prefix)) {
                models.insert(tag.substr(prefix.size()));
            }
        }
    }
    // A folder has the whole name of the model that a tag abbreviates.
    return outline != nullptr && outline->model && models.size() <= 1
               ? std::vector{*outline->model}
               : std::vector(models.begin(), models.end());
}

void addCases(ProblemFacts& facts, const CaseList& cases, const BoardProblem* board, Limits& limits) {
    const Estimates& estimates = limits.estimatesOf(facts.headroom.name, facts.definition);
    const auto timeAt = [&](std::vector<double> BoardProblem::*times, std::size_t place) {
        return board != nullptr && board->holdsOn(facts.gpu) && !(board->*times).empty()
                   ? std::optional((board->*times).at(place))
                   : std::nullopt;
    };
    for (std::size_t place = 0; const auto& axes : cases.all()) {
        facts.cases.push_back({facts.model.variable(axes),
                               limits.ofCase(estimates, {.axes = axes,
                                                         .gpu = facts.gpu,
                                                         .boundNs = timeAt(&BoardProblem::boundsNs, place)}),
                               timeAt(&BoardProblem::baselinesNs, place)});
        ++place;
    }
}

/// Each once, with its best run on the GPU of `focus`, which may be null.
void addSingleCases(ProblemFacts& facts, const KnownOperation& known, const Group* focus, Limits& limits) {
    std::map<const Workload*, const Run*> best;
    for (const Group* group : known.groups) {
        const bool isAlike = focus != nullptr && group->leader != nullptr && ranOn(*group, facts.gpu) &&
                             (group->protocol == nullptr || focus->protocol == nullptr ||
                              group->protocol->variant == focus->protocol->variant);
        if (const Run*& run = best[group->workload];
            isAlike && (run == nullptr || group->leader->latencyNs() < run->latencyNs())) {
            run = group->leader;
        }
    }
    for (const Workload* workload : known.cases) {
        if (const Run* run = best[workload]) {
            facts.cases.push_back(
                {facts.model.variable(workload->cases.front()), limits.ofRun(*run), std::nullopt, run});
        } else if (known.definitionOf(*workload) == facts.definition) {
            addCases(facts, workload->cases, nullptr, limits);
        }
    }
    std::ranges::stable_sort(facts.cases, [](const ProblemCase& a, const ProblemCase& b) {
        return std::ranges::lexicographical_compare(a.axes, b.axes, {}, &AxisValue::value, &AxisValue::value);
    });
}

/// Of a problem that has no runs: the one with bounds, if any has them.
const Workload* suiteOf(const KnownOperation& known, const Snapshot& snapshot) {
    const auto found = std::ranges::max_element(known.suites, {}, [&](const Workload* suite) {
        return snapshot.problemOf(suite->digest) != nullptr;
    });
    return found != known.suites.end() ? *found : nullptr;
}

} // namespace

std::optional<double> Headroom::room() const {
    return distance.bottleneck != Bottleneck::TooSmall ? distance.room() : std::nullopt;
}

bool Headroom::isContest() const {
    return group != nullptr && (group->contested || group->boardName());
}

const Group* mainGroupOf(std::span<const Group* const> groups) {
    // A case that was also run more slowly, on another stack, is no slower a case for that.
    std::map<std::pair<const Workload*, std::string>, std::optional<double>> best;
    for (const Group* group : groups) {
        if (group->leader != nullptr && !isSuite(*group)) {
            auto& time = best[{group->workload, gpuRunOn(*group)}];
            time = time ? std::min(time, group->leader->latencyNs()) : group->leader->latencyNs();
        }
    }
    const auto merit = [&](const Group* group) {
        const auto time = group->runs.front()->latencyNs();
        return std::tuple(group->leader != nullptr, group->current, group->workload != nullptr,
                          isSuite(*group), isSuite(*group) ? naturalKey(stackOf(*group).value_or("")) : "",
                          isSuite(*group) ? group->ranked : 0, best[{group->workload, gpuRunOn(*group)}],
                          -time.value_or(0));
    };
    return groups.empty() ? nullptr : std::ranges::max(groups, {}, merit);
}

std::vector<Headroom> headroomOf(std::span<const Group* const> groups,
                                 std::span<const std::string> withoutRuns, Limits& limits) {
    std::map<std::string, std::vector<const Group*>> byName;
    for (const Group* group : groups) {
        if (group->operation) {
            byName[lowered(*group->operation)].push_back(group);
        }
    }
    std::vector<Headroom> rows;
    rows.reserve(byName.size() + withoutRuns.size());
    for (const auto& [key, own] : byName) {
        const Group* main = mainGroupOf(own);
        rows.push_back(headroomOf(*main->operation, main, limits));
    }
    for (const auto& name : withoutRuns) {
        rows.push_back(headroomOf(name, nullptr, limits));
    }
    // Without the bounds, a low score is the best sign of room.
    std::ranges::stable_sort(rows, std::greater(), [](const Headroom& row) {
        const Run* best = row.group != nullptr ? row.group->scoreLeader : nullptr;
        return std::tuple(row.isContest(), row.room(),
                          best != nullptr ? std::optional(-*best->record->solScore) : std::nullopt,
                          row.group != nullptr);
    });
    return rows;
}

ProblemFacts factsOf(const std::string& problem, const Group* focus, Limits& limits) {
    const Snapshot& snapshot = limits.snapshot();
    const KnownOperation* known = snapshot.operationNamed(problem);
    const ProblemOutline* outline = snapshot.outlineOf(problem);
    // A group that only a run's page has brought has a name, but no definition.
    auto groups = known != nullptr ? known->groups : std::vector<const Group*>();
    for (const Group& group : snapshot.groups()) {
        if (group.definition == nullptr && group.operation == problem) {
            groups.push_back(&group);
        }
    }
    focus = focus != nullptr ? focus : mainGroupOf(groups);
    const Workload* suite = focus != nullptr && focus->workload != nullptr
                                ? (isSuite(*focus) ? focus->workload : nullptr)
                            : known != nullptr ? suiteOf(*known, snapshot)
                                               : nullptr;
    const Operation* definition = focus != nullptr && focus->definition != nullptr ? focus->definition
                                  : known == nullptr                               ? nullptr
                                  : suite != nullptr ? known->definitionOf(*suite)
                                                     : known->definitions.back();
    const BoardProblem* board = suite != nullptr ? snapshot.problemOf(suite->digest) : nullptr;
    ProblemFacts facts{headroomOf(problem, focus, limits), definition,
                       limits.estimatesOf(problem, definition).model, modelsOf(known, outline),
                       focus != nullptr                               ? gpuRunOn(*focus)
                       : board != nullptr && !board->gpuTypes.empty() ? board->gpuTypes.front()
                       : isNumbered(problem) && outline != nullptr    ? std::string(leaderboardGpu)
                                                                      : ""};
    if (suite != nullptr) {
        addCases(facts, suite->cases, board, limits);
    } else if (known != nullptr && !known->cases.empty()) {
        addSingleCases(facts, *known, focus, limits);
    } else if (outline != nullptr && outline->cases) {
        addCases(facts, *outline->cases, nullptr, limits);
    }
    std::ranges::stable_partition(groups,
                                  [main = mainGroupOf(groups)](const Group* group) { return group == main; });
    for (const Group* group : groups) {
        facts.groups.push_back({group, distanceOfLeader(*group, limits)});
    }
    return facts;
}

std::vector<ListedTrialPtr> trialsOfProblem(std::string_view problem, const Assessor& assessor) {
    std::vector<ListedTrialPtr> trials;
    std::ranges::copy_if(assessor.trials().trials, std::back_inserter(trials),
                         [&, wanted = lowered(problem)](const ListedTrialPtr& trial) {
                             return lowered(assessor.linkOf(trial)->problemName) == wanted;
                         });
    return trials;
}

std::vector<std::string> problemsCalled(const Snapshot& snapshot, std::string_view name) {
    name = trimmed(name);
    if (const KnownOperation* known = snapshot.operationNamed(name)) {
        return {known->name};
    }
    if (const ProblemOutline* outline = snapshot.outlineOf(name)) {
        return {outline->name};
    }
    // `15` is the number of up to four problems, one of each level.
    const auto number = parseInteger(name);
    const auto numberOf = [](std::string_view whole) {
        return isNumbered(whole) ? parseInteger(whole.substr(0, whole.find_first_not_of("0123456789")))
                                 : std::nullopt;
    };
    const auto fits = [&](const std::string& other) {
        return number ? numberOf(other) == number
                      : looseName(other) == looseName(name) &&
                            (!isNumbered(name) || numberOf(other) == numberOf(name));
    };
    std::set<std::string> names;
    for (const KnownOperation* known : OperationIndex(snapshot).called(name)) {
        if (!isNumbered(name) || !isNumbered(known->name) || numberOf(known->name) == numberOf(name)) {
            names.insert(known->name);
        }
    }
    for (const auto& [key, known] : snapshot.operations()) {
        if (fits(known.name)) {
            names.insert(known.name);
        }
    }
    for (const auto& outline : snapshot.records().outlines) {
        if (fits(outline.name) && snapshot.operationNamed(outline.name) == nullptr) {
            names.insert(outline.name);
        }
    }
    return {names.begin(), names.end()};
}

} // namespace ks
