#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What the runner finds out and a library keeps.
namespace ks {

enum class JobOutcome {
    Passed,
    Failed,
    BadInput,
    CompileError,
    NoGpu,
    ToolMissing,
    TimedOut,
    Crashed,
    Unreachable,
    Cancelled
};
inline constexpr std::array<std::string_view, 10> outcomeNames{
    "passed",       "failed",    "bad_input", "compile_error", "compiled_not_run",
    "tool_missing", "timed_out", "crashed",   "unreachable",   "cancelled"};

constexpr std::string_view nameOf(JobOutcome outcome) {
    return outcomeNames[static_cast<std::size_t>(outcome)];
}

/// What one compiled kernel takes of an SM.
struct KernelResources {
    std::string name;
    std::string architecture; ///< `sm_100a`
    std::int64_t registers = 0;
    std::int64_t spillBytes = 0; ///< That a thread stores.
    std::int64_t stackBytes = 0;
    std::int64_t sharedBytes = 0; ///< Static. What a launch adds is not known to the compiler.
    /// The share of an SM's warps that can be resident, from 0 to 1. Empty for an unknown architecture.
    std::optional<double> occupancy;
    std::optional<std::int64_t> blockThreads; ///< For which that holds.
    bool blockIsStated = false;               ///< By its launch bounds. If not, it is the best size.

    friend bool operator==(const KernelResources&, const KernelResources&) = default;
};

} // namespace ks
