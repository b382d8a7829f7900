#include "models/trials/operation_index.h"

#include "models/base/text.h"
#include "models/trials/suite_link.h"
#include "models/trials/tools.h"

#include <algorithm>
#include <set>

namespace ks {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view separators = "_-. /:";

OperationIndex::Operations eachOnceByName(OperationIndex::Operations operations) {
    std::ranges::sort(operations, {}, &KnownOperation::name);
    operations.erase(std::unique(operations.begin(), operations.end()), operations.end());
    return operations;
}

std::optional<std::int64_t> largestAxisOf(const Workload& suite, const Operation* definition) {
    std::optional<std::int64_t> largest;
    for (const auto& axes : suite.cases.all()) {
        for (const auto& axis : variableAxes(axes, definition)) {
            largest = std::max(largest.value_or(axis.value), axis.value);
        }
    }
    return largest;
}

} // namespace

bool isNumbered(std::string_view name) {
    const auto end = name.find_first_not_of(digits);
    return end > 0 && end != std::string_view::npos && contains(separators, name.substr(end, 1));
}

std::string looseName(std::string_view name) {
    name = trimmed(name);
    name.remove_prefix(isNumbered(name) ? name.find_first_not_of(digits) : 0);
    auto loose = lowered(name);
    std::erase_if(loose, [](char c) { return contains(separators, {&c, 1}); });
    return loose;
}

OperationIndex::Operations OperationIndex::called(std::string_view name) const {
    std::call_once(namesIndexed_, [this] {
        for (const auto& [key, operation] : snapshot_.operations()) {
            byName_[looseName(operation.name)].push_back(&operation);
            for (const OperationListing* listing : operation.listings) {
                byName_[looseName(listing->slug.value_or(""))].push_back(&operation);
                for (const auto& alias : listing->aliases) {
                    byName_[looseName(alias)].push_back(&operation);
                }
            }
        }
        byName_.erase("");
    });
    const auto found = byName_.find(looseName(name));
    return found != byName_.end() ? eachOnceByName(found->second) : Operations();
}

Result<const KnownOperation*, std::string> OperationIndex::find(std::string_view name) const {
    const KnownOperation* exact = snapshot_.operationNamed(trimmed(name));
    const auto found = exact != nullptr ? Operations{exact} : called(name);
    if (found.size() == 1) {
        return found.front();
    }
    std::vector<std::string> names(found.size());
    std::ranges::transform(found, names.begin(), &KnownOperation::name);
    return found.empty()
               ? "the library has no operation called " + excerpt(name)
               : excerpt(name) + " could be any of " + joined(names, ", ") + ". Give the whole name";
}

Result<std::string> OperationIndex::nameFor(const TrialHead& trial, std::string_view name) const {
    if (trial.harness == tools::kernelBench) {
        const auto level = kernelBenchLevelIn(name);
        return level ? Result<std::string>(kernelBenchOperationAt(*level))
                     : Problem{.message = "give KernelBench's level, such as level1"};
    }
    if (const auto found = find(name)) {
        return (*found)->name;
    } else if (std::ranges::count(tools::unpublished, trial.harness.value_or("")) == 0) {
        return Problem{.message = found.error()};
    }
    return std::string(trimmed(name));
}

OperationIndex::Operations OperationIndex::withCasesLike(const std::vector<Parameters>& cases) const {
    std::call_once(suitesIndexed_, [this] {
        for (const auto& [key, operation] : snapshot_.operations()) {
            for (const Workload* suite : operation.suites) {
                if (const auto largest = largestAxisOf(*suite, operation.definitionOf(*suite))) {
                    byLargestAxis_[*largest].push_back(&operation);
                }
            }
        }
    });
    std::set<std::int64_t> values;
    Operations operations;
    for (const auto& parameters : cases) {
        for (const auto& parameter : parameters) {
            const auto value = parameter.wholeNumber();
            const auto found = value ? byLargestAxis_.find(*value) : byLargestAxis_.end();
            if (found != byLargestAxis_.end() && values.insert(*value).second) {
                operations.insert(operations.end(), found->second.begin(), found->second.end());
            }
        }
    }
    return eachOnceByName(std::move(operations));
}

} // namespace ks
