#pragma once

#include "models/base/job_facts.h"

#include <map>
#include <vector>

namespace ks::runner {

/// What makes nvcc print each kernel's resources, and keep the PTX that has its launch bounds.
inline constexpr std::array<const char*, 2> resourceFlags{"-Xptxas=-v", "--keep"};

/// The share of an SM's warps that blocks of this size can keep resident. Empty for an unknown architecture.
std::optional<double> occupancyOf(const KernelResources& kernel, std::int64_t blockThreads);

/// Gathers kernels from the lines of ptxas, and from those of their PTX.
class ResourceReader {
public:
    /// Returns whether the line was only for this reader, so that no log needs it.
    bool read(std::string_view line);
    /// By name.
    std::vector<KernelResources> kernels() const;

private:
    std::map<std::pair<std::string, std::string>, KernelResources> kernels_; ///< By symbol and architecture.
    KernelResources* current_ = nullptr;
    bool describesCurrent_ = false; ///< The frame that comes next is not that of a function that it calls.
    std::string entry_;
    std::map<std::string, std::int64_t> launchBounds_;
};

} // namespace ks::runner
