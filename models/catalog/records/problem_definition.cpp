#include "models/catalog/records/problem_definition.h"

#include "models/base/text.h"

namespace ks {
namespace {

template <class T>
void takeIfGiven(std::optional<T>& mine, const std::optional<T>& later) {
    mine = later ? later : mine;
}

} // namespace

void ProblemOutline::update(const ProblemOutline& later) {
    name = later.name;
    takeIfGiven(level, later.level);
    takeIfGiven(model, later.model);
    takeIfGiven(cases, later.cases);
    if (!later.tensors.text.empty()) {
        constants = later.constants;
        derived = later.derived;
        tensors = later.tensors;
    }
}

void ProblemDefinition::update(const ProblemDefinition& later) {
    outline.update(later.outline);
    takeIfGiven(description, later.description);
    takeIfGiven(reference, later.reference);
    takeIfGiven(definitionJson, later.definitionJson);
    takeIfGiven(workloadLines, later.workloadLines);
}

std::optional<std::string> levelCalled(std::string_view name) {
    for (const auto level : problemLevels) {
        if (lowered(level) == lowered(name)) {
            return std::string(level);
        }
    }
    return std::nullopt;
}

std::optional<std::string> levelOfProblem(std::int64_t kernelId, std::string_view name) {
    constexpr std::array<std::int64_t, problemLevels.size() + 1> idsBefore{0, 94, 176, 209, 235};
    const auto number = parseInteger(name.substr(0, name.find('_')));
    for (std::size_t i = 0; i < problemLevels.size(); ++i) {
        if (kernelId > idsBefore[i] && kernelId <= idsBefore[i + 1] && number == kernelId - idsBefore[i]) {
            return std::string(problemLevels[i]);
        }
    }
    return std::nullopt;
}

} // namespace ks
