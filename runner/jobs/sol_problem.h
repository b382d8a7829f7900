#pragma once

#include "runner/protocol/job_problem.h"

#include <filesystem>

namespace ks::runner {

using Words = std::vector<std::string>;

inline constexpr const char* definitionFile = "definition.json";
inline constexpr const char* workloadFile = "workload.jsonl";

/// A problem folder of sol-execbench. Its texts are passed on as they are, because the order of a
/// definition's keys is the order of the arguments, and 1.0 is not 1.
struct SolProblem {
    /// With the official fills. Where the reference or a file supplies the inputs, floats have those fills in
    /// their place, and integers none.
    JobProblem problem;
    bool fillsAreOfficial = true;
    std::vector<std::string> argumentNames; ///< Inputs, then outputs, in their own letter case.
    std::string reference;
    std::string definition;
    std::vector<std::string> workloads; ///< A line for each case.
};

/// `folder` is only for messages.
Result<SolProblem> parseSolProblem(const std::string& definition, std::string_view workloads,
                                   const std::filesystem::path& folder);
Result<SolProblem> readSolProblem(const std::filesystem::path& folder);

} // namespace ks::runner
