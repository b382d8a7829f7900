#include "runner/jobs/published_problem.h"

#include "models/base/text.h"
#include "models/catalog/import_entry.h"
#include "models/catalog/records/stored_manifest.h"
#include "models/reports/display.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {
namespace {

std::vector<Parameter> parametersOf(const std::vector<Argument>& arguments, bool areInputs) {
    std::vector<Parameter> parameters;
    parameters.reserve(arguments.size());
    for (const auto& argument : arguments) {
        parameters.push_back(
            {.name = argument.name,
             .dtype = argument.dtype,
             // A scalar that is returned is a tensor of one element.
             .shape = areInputs && argument.shape.empty() ? std::nullopt : std::optional(argument.shape),
             .columnMajor = argument.layout == "col_major"});
    }
    return parameters;
}

/// Suites repeat the constant and derived axes, which a case need not state.
Axes ownAxes(Axes axes, const Operation& operation) {
    std::erase_if(axes,
                  [&](const AxisValue& axis) { return std::ranges::count(operation.constants, axis) > 0; });
    Axes variable = axes;
    std::erase_if(variable, [&](const AxisValue& axis) {
        return std::ranges::count(operation.derived, axis.name, &DerivedAxis::name) > 0;
    });
    const Axes completed = completedAxes(variable, operation.constants, operation.derived);
    const bool follows = std::ranges::all_of(
        axes, [&](const AxisValue& axis) { return std::ranges::count(completed, axis) > 0; });
    return follows ? variable : axes;
}

std::vector<ScalarValue> scalarsOf(const Workload& workload, const JobProblem& problem,
                                   const ManifestLookup& manifestOf) {
    std::vector<ScalarValue> scalars;
    if (std::ranges::all_of(problem.inputs, [](const Parameter& input) { return input.shape.has_value(); })) {
        return scalars;
    }
    const auto manifest = StoredManifest::from(manifestOf(workload.digest));
    const auto* spec = manifest.spec<WorkloadSpec>();
    for (const auto& argument : spec != nullptr ? spec->arguments : std::vector<Argument>()) {
        const auto input = std::ranges::find(problem.inputs, argument.name, &Parameter::name);
        if (argument.value && input != problem.inputs.end() && !input->shape) {
            scalars.push_back({argument.name, *argument.value});
        }
    }
    return scalars;
}

bool precedes(const ProblemCase& a, const ProblemCase& b) {
    return std::ranges::lexicographical_compare(a.axes, b.axes, {}, &AxisValue::value, &AxisValue::value);
}

} // namespace

std::string rawNameOf(const Snapshot& snapshot, const Operation& operation) {
    const auto& listings = snapshot.records().catalog.operations;
    const auto listing = std::ranges::find(listings, operation.digest, &OperationListing::digest);
    return listing != listings.end() ? listing->name.value_or(operation.name) : operation.name;
}

Result<const Operation*, std::string> findOperation(const Snapshot& snapshot, std::string_view name) {
    const auto wanted = lowered(trimmed(name));
    const auto hex = replaced(wanted, digestScheme, "");
    std::vector<const Operation*> matches;
    std::vector<std::string> similar;
    for (const auto& operation : snapshot.records().operations) {
        const auto known = rawNameOf(snapshot, operation);
        if (lowered(known) == wanted || (hex.size() >= 8 && operation.digest.startsWith(hex))) {
            matches.push_back(&operation);
        } else if (contains(lowered(known), wanted)) {
            similar.push_back(printable(known));
        }
    }
    if (matches.size() == 1) {
        return matches.front();
    }
    if (!matches.empty()) {
        std::vector<std::string> digests(matches.size());
        std::ranges::transform(matches, digests.begin(),
                               [](const Operation* one) { return one->digest.brief(); });
        return fmt::format("Several operations are called {}. Name one by its digest: {}", excerpt(name),
                           joined(digests, ", "));
    }
    std::ranges::sort(similar);
    similar.resize(std::min<std::size_t>(similar.size(), 8));
    return fmt::format("The library has no operation {}. {}", excerpt(name),
                       similar.empty() ? catalogAdvice(snapshot.catalogDate()) +
                                             ". Or take the problem from a sol-execbench folder"
                                       : "Did you mean " + joined(similar, ", ") + "?");
}

Result<JobProblem> publishedProblem(const Snapshot& snapshot, const Operation& operation,
                                    const Workload* suite, const ManifestLookup& manifestOf) {
    const auto manifest = StoredManifest::from(manifestOf(operation.digest));
    const auto* spec = manifest.spec<OperationSpec>();
    if (spec == nullptr) {
        return Problem{.message = "The operation's manifest is missing or damaged. Import the catalog again"};
    }
    JobProblem problem{.operation = rawNameOf(snapshot, operation),
                       .description = manifest.decoded->description,
                       .constants = operation.constants,
                       .derived = operation.derived,
                       .inputs = parametersOf(spec->inputs, true),
                       .outputs = parametersOf(spec->outputs, false)};

    const Workload* largest = nullptr;
    std::vector<ProblemCase> singles;
    for (const auto& workload : snapshot.records().workloads) {
        if (workload.operation != operation.digest) {
            continue;
        }
        if (!workload.isSuite) {
            singles.push_back({.axes = ownAxes(workload.cases.front(), operation),
                               .scalars = scalarsOf(workload, problem, manifestOf)});
        } else if (largest == nullptr || workload.cases.size() > largest->cases.size()) {
            largest = &workload;
        }
    }
    suite = suite != nullptr && suite->isSuite ? suite : largest;
    if (suite != nullptr) {
        for (const auto& axes : suite->cases.all()) {
            ProblemCase item{.axes = ownAxes(axes, operation)};
            const auto single = std::ranges::find(singles, item.axes, &ProblemCase::axes);
            problem.cases.push_back(single != singles.end() ? *single : item);
        }
        return problem;
    }
    std::ranges::stable_sort(singles, precedes);
    // Cases that differ only in their recorded data, which the catalog doesn't hold, would be the same here.
    const auto repeated = std::ranges::unique(singles, [](const ProblemCase& a, const ProblemCase& b) {
        return a.axes == b.axes &&
               std::ranges::equal(a.scalars, b.scalars, {}, &ScalarValue::value, &ScalarValue::value);
    });
    singles.erase(repeated.begin(), repeated.end());
    problem.cases = std::move(singles);
    return problem;
}

} // namespace ks::runner
