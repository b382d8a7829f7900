#pragma once

#include "runner/protocol/job_problem.h"

#include <filesystem>

namespace ks::runner {

inline constexpr const char* definitionFile = "definition.json";
inline constexpr const char* workloadFile = "workload.jsonl";

/// A problem folder of sol-execbench. Its texts are passed on as they are, because the order of a
/// definition's keys is the order of the arguments, and 1.0 is not 1.
struct SolProblem {
    JobProblem problem; ///< With no fills.
    std::string definition;
    std::vector<std::string> workloads; ///< A line for each case.
};

Result<SolProblem> readSolProblem(const std::filesystem::path& folder);

} // namespace ks::runner
