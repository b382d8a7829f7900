#include "runner/jobs/new_job.h"

#include "runner/jobs/scaffold.h"

#include <fmt/format.h>

namespace ks::runner {

Result<SolProblem> solProblemOf(const ProblemDefinition& definition) {
    if (!definition.definitionJson || !definition.workloadLines) {
        return Problem{.message = fmt::format(
                           "The library lacks the folder of {}. Only that has its official inputs and "
                           "tolerances, in definition.json and workload.jsonl. Import it from NVIDIA's "
                           "SOL-ExecBench data set",
                           definition.outline.name)};
    }
    return parseSolProblem(*definition.definitionJson, *definition.workloadLines, definition.outline.name);
}

Result<Done> createJob(const std::filesystem::path& folder, const SolProblem& problem, HarnessKind harness,
                       Language language) {
    if (harness == HarnessKind::Native) {
        JobProblem own = problem.problem;
        for (auto& item : own.cases) {
            item.tolerance->official = problem.fillsAreOfficial;
        }
        return createFiles(folder, scaffoldFiles(std::move(own)));
    }
    if (problem.reference.empty() || problem.problem.outputs.empty()) {
        return Problem{
            .message = fmt::format("The definition of {} has no reference or no outputs, so sol-execbench "
                                   "has nothing to check against",
                                   problem.problem.operation)};
    }
    const auto name = (std::filesystem::absolute(folder) / "").lexically_normal().parent_path().filename();
    return createFiles(folder, solScaffoldFiles(problem, language, name));
}

} // namespace ks::runner
