#include "models/trials/suite_link.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/trials/operation_index.h"
#include "models/trials/published_cases.h"
#include "models/trials/tools.h"

#include <algorithm>
#include <map>
#include <set>

namespace ks {
namespace {

using Joined = std::vector<std::optional<std::uint32_t>>;

/// A published case, with all that a trial may state of it.
class PublishedCase {
public:
    PublishedCase(const Axes& axes, const Operation* definition)
        : variable_(variableAxes(axes, definition)),
          all_(definition != nullptr ? completedAxes(axes, definition->constants, definition->derived)
                                     : axes) {}

    bool fits(const Parameters& stated) const {
        bool anyUnknown = false;
        std::size_t variablesStated = 0;
        for (const auto& parameter : stated) {
            const auto name = lowered(parameter.name);
            const auto value = valueOfAxis(all_, name);
            if (value && value != parameter.wholeNumber()) {
                return false;
            }
            anyUnknown = anyUnknown || !value;
            variablesStated += valueOfAxis(variable_, name) ? 1U : 0U;
        }
        // An unknown name may be a misspelt axis, and a case with no parameters could stand for any.
        return (!anyUnknown && !stated.empty()) || variablesStated >= variable_.size();
    }

private:
    Axes variable_;
    Axes all_;
};

/// Cases with the same axes join in order.
Joined join(const std::vector<Parameters>& stated, const Workload& suite, const Operation* definition) {
    std::vector<PublishedCase> cases;
    for (const auto& axes : suite.cases.all()) {
        cases.emplace_back(axes, definition);
    }
    Joined joined(cases.size());
    for (std::uint32_t place = 0; place < stated.size(); ++place) {
        for (std::size_t i = 0; i < joined.size(); ++i) {
            if (!joined[i] && cases[i].fits(stated[place])) {
                joined[i] = place;
                break;
            }
        }
    }
    return joined;
}

/// Where a problem has had several suites: the one that the trial covers best, then the one with bounds.
void chooseSuite(SuiteLink& link, const std::vector<Parameters>& stated, const Snapshot& snapshot) {
    std::tuple<double, bool, std::ptrdiff_t, Digest> bestMerit;
    for (const Workload* suite : link.operation->suites) {
        auto joined = join(stated, *suite, link.operation->definitionOf(*suite));
        const auto covered =
            std::ranges::count_if(joined, [](const auto& place) { return place.has_value(); });
        const std::tuple merit(static_cast<double>(covered) / static_cast<double>(joined.size()),
                               snapshot.problemOf(suite->digest) != nullptr, covered, suite->digest);
        if (link.suite == nullptr || merit > bestMerit) {
            link.suite = suite;
            link.problem = snapshot.problemOf(suite->digest);
            link.cases = std::move(joined);
            bestMerit = merit;
        }
    }
}

/// Whether the cases are all of a suite of that operation, and no others.
bool areSuiteOf(const KnownOperation& operation, const std::vector<Parameters>& stated) {
    return std::ranges::any_of(operation.suites, [&](const Workload* suite) {
        if (suite->cases.size() > stated.size()) {
            return false;
        }
        const auto* definition = operation.definitionOf(*suite);
        const auto published = suite->cases.all();
        const auto belongs = [&](const Parameters& one) {
            return std::ranges::any_of(published,
                                       [&](const Axes& axes) { return isCaseOf(one, axes, definition); });
        };
        return std::ranges::all_of(stated, belongs) &&
               std::ranges::all_of(join(stated, *suite, definition),
                                   [](auto place) { return place.has_value(); });
    });
}

/// GPU MODE's output names no problem, and stops at a failure. But its seeds make a few cases enough to tell.
OperationIndex::Operations gpuModeProblemsWith(const std::vector<Parameters>& stated,
                                               const Snapshot& snapshot) {
    OperationIndex::Operations fitting;
    for (const auto& [name, operation] : snapshot.operations()) {
        const auto& groups = operation.groups;
        const auto isPublished = [&groups](const Parameters& one) {
            return std::ranges::any_of(groups, [&](const Group* group) {
                return group->record().source == gpuModeSource &&
                       std::ranges::any_of(group->workload->cases.all(), [&](const Axes& axes) {
                           return isCaseOf(one, axes, group->definition);
                       });
            });
        };
        if (std::ranges::all_of(stated, isPublished)) {
            fitting.push_back(&operation);
        }
    }
    std::ranges::sort(fitting, {}, &KnownOperation::name);
    // A whole suite goes before those that only have these cases among others.
    auto whole = fitting;
    std::erase_if(whole, [&](const KnownOperation* one) { return !areSuiteOf(*one, stated); });
    return whole.empty() ? fitting : whole;
}

void chooseOperation(SuiteLink& link, const ListedTrial& trial, const std::vector<Parameters>& stated,
                     const OperationIndex& index) {
    const KnownOperation* named = index.snapshot().operationNamed(trial.statedOperation());
    link.operation = named;
    link.basis = trial.chosenOperation ? LinkBasis::Choice : LinkBasis::Name;
    if (named != nullptr && (trial.chosenOperation || !named->suites.empty())) {
        return;
    }
    const auto similar = index.called(trial.statedOperation());
    // A numbered name is that of a problem that the library lacks, whose cases may well be another's too.
    const bool byCases = similar.empty() && !trial.chosenOperation && !isNumbered(trial.operation);
    auto fitting = byCases ? index.withCasesLike(stated) : similar;
    std::erase_if(fitting, [&](const KnownOperation* one) { return !areSuiteOf(*one, stated); });
    if (byCases && trial.harness == tools::gpuMode) {
        fitting = gpuModeProblemsWith(stated, index.snapshot());
    }
    // A leaderboard's suite goes before the operation that it was drawn from, which has the plain name.
    if (fitting.size() == 1 || (named == nullptr && similar.size() == 1)) {
        link.operation = fitting.empty() ? similar.front() : fitting.front();
        // Liger's reader gives the very slug.
        link.basis = similar.empty()                 ? LinkBasis::Cases
                     : trial.harness == tools::liger ? LinkBasis::Name
                                                     : LinkBasis::SimilarName;
    }
    link.alternatives = similar.empty() ? fitting : similar;
    std::erase(link.alternatives, link.operation);
    link.identified =
        trial.harness == tools::gpuMode && link.operation != nullptr && link.alternatives.empty();
}

/// Where a suite has one shape twice, its repeats take turns.
void findRepeats(SuiteLink& link, const std::vector<std::string>& shapes) {
    std::vector<bool> joined(shapes.size());
    for (const auto place : link.cases) {
        if (place) {
            joined[*place] = true;
        }
    }
    std::map<std::string, std::vector<std::uint32_t>> originals;
    for (std::uint32_t place = 0; place < shapes.size(); ++place) {
        auto& alike = originals[shapes[place]];
        if (joined[place]) {
            alike.push_back(place);
        } else if (!alike.empty()) {
            link.repeats.emplace_back(place, alike.front());
            std::ranges::rotate(alike, alike.begin() + 1);
        }
    }
}

/// With no suite to ask, shapes are repeats only where several come again in whole rounds, in the same order.
void findRounds(SuiteLink& link, const std::vector<std::string>& shapes) {
    const auto count = static_cast<std::uint32_t>(shapes.size());
    for (std::uint32_t round = 1; round <= count / 2; ++round) {
        if (count % round == 0 && std::equal(shapes.begin() + round, shapes.end(), shapes.begin())) {
            for (auto place = round; round > 1 && place < count; ++place) {
                link.repeats.emplace_back(place, place % round);
            }
            return;
        }
    }
}

void findGroups(SuiteLink& link, std::string_view gpu) {
    std::ranges::copy_if(link.operation->groups, std::back_inserter(link.groups), [&](const Group* group) {
        return group->workload == link.suite && group->leader != nullptr && group->leader->latencyNs() &&
               ranOn(*group, gpu);
    });
    std::ranges::stable_sort(link.groups, std::greater(), [](const Group* group) {
        return std::pair(naturalKey(stackOf(*group).value_or("")), group->ranked);
    });
}

} // namespace

SuiteLink linkToSuite(const ListedTrial& trial, const OperationIndex& index) {
    const auto gpu = trial.gpu.value_or("");
    auto stated = trial.parameters.unpacked();
    stated.resize(trial.cases.size()); // They differ only in a damaged library.
    SuiteLink link{GpuId(gpu)};
    chooseOperation(link, trial, stated, index);
    const auto level = kernelBenchLevelOf(trial);
    link.problemName = link.operation != nullptr ? link.operation->name
                       : level                   ? kernelBenchOperationAt(*level)
                                                 : trial.statedOperation();
    // Where its cases chose the operation, a version that lacks one must still be in the same story.
    const bool casesChose = link.basis == LinkBasis::Cases || (link.guessed() && !link.alternatives.empty());
    link.problemKey = lowered(casesChose && trial.operation != unknownOperation ? trial.statedOperation()
                                                                                : link.problemName);
    std::vector<std::string> shapes(stated.size());
    std::ranges::transform(stated, shapes.begin(), identityOf);
    link.hasTwins = std::set<std::string_view>(shapes.begin(), shapes.end()).size() < shapes.size();
    if (link.operation != nullptr && !link.operation->suites.empty()) {
        for (auto& one : stated) {
            one = withAxes(trial, one, *link.operation);
        }
        chooseSuite(link, stated, index.snapshot());
        link.boundsHold = link.problem != nullptr && link.problem->holdsOn(gpu);
        findGroups(link, gpu);
    }
    if (link.hasTwins) {
        link.suite != nullptr ? findRepeats(link, shapes) : findRounds(link, shapes);
    }
    return link;
}

std::string gpuRunOn(const Group& group) {
    const auto product = gpuOf(group).value_or("");
    const auto form = group.environment != nullptr ? group.environment->formFactor.value_or("") : "";
    return contains(lowered(form), "pcie") && !contains(lowered(product), "pcie") ? product + " PCIe"
                                                                                  : product;
}

bool ranOn(const Group& group, std::string_view gpu) {
    return isSameGpu(gpu, gpuRunOn(group));
}

bool isCaseOf(const Parameters& stated, const Axes& published, const Operation* definition) {
    // Most candidates differ in an axis that they state, and need no derived ones worked out.
    const bool differs = std::ranges::any_of(stated, [&](const Parameter& parameter) {
        const auto value = valueOfAxis(published, parameter.name);
        return value && value != parameter.wholeNumber();
    });
    return !differs && PublishedCase(published, definition).fits(stated);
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

} // namespace ks
