#pragma once

#include "models/base/input.h"
#include "models/trials/trial.h"

#include <functional>

// The source of a kernel: plain files, or a solution as sol-execbench and FlashInfer-Bench describe it in
// JSON.
namespace ks {

inline constexpr std::string_view solutionFileName = "solution.json";

struct Solution : KernelSource {
    std::string name;
};

/// `read` gives a file that the JSON names without its content. The JSON comes last among the files, without
/// the contents, so that a changed line shows once and the restored folder runs.
Result<Solution> decodeSolution(const SourceFile& json,
                                const std::function<Result<std::string>(const std::string& path)>& read);

/// Files that the user names. A solution among them stands for the files that it lists.
Result<KernelSource> readSource(std::span<const std::filesystem::path> paths);

/// Gives the solution.json beside a file of traces to the file's last trial of that solution, unless it was
/// edited after the traces were written. Returns why not, where the user would expect it.
std::optional<std::string> addSolutionBeside(const Input& traces, std::span<TracedTrial> trials);
/// Where several files of a folder were each given its solution, only the latest trial keeps it.
void keepEachSolutionOnce(std::span<TracedTrial> trials);

} // namespace ks
