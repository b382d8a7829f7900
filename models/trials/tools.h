#pragma once

#include "models/trials/trial_head.h"

#include <array>

// The other tools whose files become trials, as far as their results need rules of their own.
namespace ks {

/// For TrialHead::harness. Libraries hold these words.
namespace tools {
inline constexpr std::string_view gpuMode = "GPU MODE";
inline constexpr std::string_view starterKit = "FlashInfer's starter kit";
inline constexpr std::string_view kernelBench = "KernelBench";
inline constexpr std::string_view liger = "Liger";
inline constexpr std::string_view nsightCompute = "Nsight Compute";
inline constexpr std::string_view table = "a table";
inline constexpr std::string_view nsightSystems = "Nsight Systems";
inline constexpr std::string_view nvbench = "NVBench";
inline constexpr std::string_view googleBenchmark = "Google Benchmark";
inline constexpr std::string_view cutlass = "CUTLASS's profiler";

/// The catalog has no results of these.
inline constexpr std::array unpublished{nsightCompute, table,           nsightSystems,
                                        nvbench,       googleBenchmark, cutlass};
} // namespace tools

/// The catalog's source for GPU MODE's leaderboards.
inline constexpr std::string_view gpuModeSource = "gpumode-kernelbot";

/// Parameters that readers give, and that other code looks for.
namespace parameters {
inline constexpr std::string_view workload = "workload"; ///< The first 8 characters of its uuid.
inline constexpr std::string_view problem = "problem";
inline constexpr std::string_view pass = "pass";
inline constexpr std::string_view kernel = "kernel";
inline constexpr std::string_view call = "call"; ///< Counts a profile's launches of one kernel and shape.
} // namespace parameters

/// The operation of KernelBench's results, which don't say their level.
inline constexpr std::string_view kernelBenchOperation = "KernelBench";
inline constexpr std::string_view kernelBenchBaseline = "baseline";

/// "KernelBench level 2"
std::string kernelBenchOperationAt(std::int64_t level);
/// From that, or from `level2`, `L2` or `2`.
std::optional<std::int64_t> kernelBenchLevelIn(std::string_view name);
/// Empty for any other tool's trial too.
std::optional<std::int64_t> kernelBenchLevelOf(const TrialHead& trial);

/// Whether its operation could be a problem of SOL-ExecBench, going by its tool.
bool mayBeOnLeaderboard(const TrialHead& trial);

/// Whether one may be a later version of the other. The columns of a table, Liger's providers,
/// KernelBench's samples and a sweep's variants stand side by side instead.
bool inSameLine(const TrialHead& a, const TrialHead& b);

} // namespace ks
