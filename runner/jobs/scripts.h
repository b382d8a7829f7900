#pragma once

#include "runner/jobs/target.h"
#include "runner/system/files.h"

// Every job is a shell script that `sh -s` reads, here, behind ssh, under srun or in a container. It carries
// the job's files, so the machines need share no folder. Standard input then stays open: when it closes, for
// a cancel, a lost connection or a Kernelscope that has died, the script ends the work and removes the files.
namespace ks::runner {

/// Starts the lines that the scripts themselves print.
inline constexpr std::string_view markerStart = "#kernelscope ";

/// A condition that sets $program, if the target has that harness.
std::string findHarness(const Target& target, HarnessKind kind);

/// The program here that is handed the script.
std::vector<std::string> carrierOf(const Target& target);
std::vector<std::string> srunOf(const Target& target);

/// `work` runs after the target's set-up, with the files in "$job/files". It has two functions. `mark TEXT`
/// prints a marker. `gpus` prints nvidia-smi's line for each GPU that CUDA_VISIBLE_DEVICES lets it use,
/// numbered as CUDA will number them.
std::string scriptFor(const Target& target, const std::vector<JobFile>& files, const std::string& work);

} // namespace ks::runner
