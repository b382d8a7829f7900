#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

// From CUPTI's records to the time of one call.
namespace ks::runner {

/// The names of the harness's own kernels start with this.
inline constexpr std::string_view ownKernels = "kernelscope_own_";
inline constexpr std::string_view cacheClearingKernel = "kernelscope_own_clear_cache";

/// A kernel, a copy or a memset, on any stream.
struct Activity {
    std::string name; ///< A kernel's symbol, or what was copied or set.
    std::uint64_t startNs = 0;
    std::uint64_t endNs = 0;
};

/// CUPTI can't be had here, or can't be trusted.
struct TracingError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct TracedCall {
    double ns = 0; ///< The last end minus the first start, so gaps count. 0 if nothing ran.
    std::vector<std::string> launches; ///< Their names, sorted, as streams may finish in any order.
};

/// The call that followed the last clearing of the cache. All other work must have ended before that began.
/// Throws TracingError if records are missing.
TracedCall callAmong(std::span<const Activity> activities);

} // namespace ks::runner
