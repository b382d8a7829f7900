#pragma once

#include "models/base/problem.h"

#include <vector>

namespace ks::runner {

enum class HarnessKind { Native, SolExecBench };

constexpr const char* programOf(HarnessKind kind) {
    return kind == HarnessKind::Native ? "kernelscope-harness" : "sol-execbench";
}

/// Where a job runs. With nothing set, on this machine.
struct Target {
    std::string sshHost;
    std::string sshConfig; ///< A file to use instead of the user's own.
    bool slurm = false;
    /// By itself Slurm gives one processor, and too little memory to compile against PyTorch.
    std::string slurmOptions = "--gpus=1 --cpus-per-task=4 --mem=32G";
    std::string setup; ///< The user's own shell command, such as `module load cuda`.
    /// Likewise, one that runs another command in a container, such as `apptainer exec --nv sol.sif`.
    std::string container;
    // Paths on that machine, where the programs aren't on its PATH.
    std::string harnessPath;
    std::string solExecBenchPath;

    /// "this machine", "gpu1 through Slurm"
    std::string label() const;
    /// Why it can't be used.
    std::optional<std::string> fault() const;

    friend bool operator==(const Target&, const Target&) = default;
};

/// Splits at spaces outside quotation marks, and expands nothing. Empty if a quotation is left open.
std::optional<std::vector<std::string>> splitWords(std::string_view text);

} // namespace ks::runner
