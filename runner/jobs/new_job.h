#pragma once

#include "models/catalog/records/problem_definition.h"
#include "runner/jobs/sol_scaffold.h"
#include "runner/jobs/target.h"

// From a problem's official definition to a job folder, for either harness.
namespace ks::runner {

/// Fails with what to import, unless the library has the problem's folder.
Result<SolProblem> solProblemOf(const ProblemDefinition& definition);

/// The native harness takes only CUDA.
Result<Done> createJob(const std::filesystem::path& folder, const SolProblem& problem, HarnessKind harness,
                       Language language);

} // namespace ks::runner
