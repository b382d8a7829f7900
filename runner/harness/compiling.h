#pragma once

#include "runner/protocol/events.h"

#include <filesystem>

namespace ks::runner {

struct Compiler {
    std::filesystem::path program;
    std::optional<std::string> version;

    /// CUDACXX, else nvcc on PATH, under CUDA_HOME or in /usr/local/cuda.
    static std::optional<Compiler> find();
    /// The folder that holds its `bin`.
    std::filesystem::path toolkit() const;
};

struct Compilation {
    std::filesystem::path folder;
    std::filesystem::path built;
    std::optional<std::string> architecture; ///< Of the GPU, if there is one.
    std::vector<std::string> flags;
    std::int64_t timeoutSeconds = 0;
    std::vector<std::string> kernelFlags; ///< Not for the reference.
};

/// Builds the kernel and the reference. Emits the first's resources. Returns a verdict if that ends the job.
std::optional<Verdict> compilePlugins(const Compiler& compiler, const Compilation& compilation,
                                      const EventSink& emit);

} // namespace ks::runner
