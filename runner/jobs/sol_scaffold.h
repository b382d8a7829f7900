#pragma once

#include "runner/jobs/sol_problem.h"
#include "runner/system/files.h"

// New jobs that sol-execbench checks against the problem's own reference.
namespace ks::runner {

enum class Language { PyTorch, Triton, Cuda };
inline constexpr std::array<std::string_view, 3> languageNames{"pytorch", "triton", "cuda"};

constexpr std::string_view nameOf(Language language) {
    return languageNames[static_cast<std::size_t>(language)];
}

/// What a trial is called whose kernel is only the reference.
inline constexpr std::string_view referenceTitle = "official reference";

/// A problem folder with a solution called `name`. In PyTorch it calls the reference, and passes. In the
/// others it has the signature, and a body to write.
std::vector<JobFile> solScaffoldFiles(const SolProblem& problem, Language language, const std::string& name);

/// The `kernel.py` of such a job in PyTorch.
std::string pyTorchStarter(const SolProblem& problem);

} // namespace ks::runner
