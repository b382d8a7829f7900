#pragma once

#include "runner/protocol/job_problem.h"
#include "runner/system/files.h"

namespace ks::runner {

inline constexpr const char* solutionFile = "solution.json";

struct SolSolution {
    std::string name;
    /// solution.json, then the sources that it names, as they lie beside it.
    std::vector<JobFile> files;
};

/// Reads a solution, or builds one around the function `entry` of a Python or C++ source file.
Result<SolSolution> readSolSolution(const std::filesystem::path& path, const std::string& entry,
                                    const JobProblem& problem);

} // namespace ks::runner
