#pragma once

#include "models/base/status.h"
#include "runner/protocol/plugin_interface.h"
#include "runner/protocol/resolved_case.h"

#include <filesystem>
#include <stdexcept>

namespace ks::runner {

/// Ends a case with its verdict.
struct CaseFailure : std::runtime_error {
    CaseFailure(Status verdict, const std::string& message) : std::runtime_error(message), status(verdict) {}
    Status status;
};

/// Ends the job: no case can pass until the user has changed the source.
struct UnusablePlugin : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Where each tensor lies for one call.
struct Addresses {
    std::vector<std::byte*> inputs;
    std::vector<std::byte*> outputs;
};

/// A compiled kernel or reference, bound to one case. It throws the two exceptions above.
class Plugin {
public:
    /// `failure` is the verdict when it reports one.
    Plugin(const std::filesystem::path& library, std::string source, Status failure,
           const ResolvedCase& item);
    Plugin(const Plugin&) = delete;
    Plugin& operator=(const Plugin&) = delete;

    bool asksForHost();
    bool preparesInputs() const { return prepareInputs_ != nullptr; }
    /// Fixes where it runs: on the host if there is no stream. Returns the size of its workspace.
    std::size_t place(std::optional<void*> stream);
    void setUp(std::byte* workspace);

    void prepareInputs(const std::vector<std::byte*>& onHost, std::uint64_t seed);
    void run(const Addresses& addresses, std::uint64_t seed);

private:
    using Function = int (*)(const ks_call*);
    template <class Pointer>
    Pointer find(const char* name) const;
    void invoke(Function function, const ks_call& call);

    std::string source_;
    Status failure_;
    void* library_ = nullptr;
    Function run_ = nullptr;
    Function prepareInputs_ = nullptr;
    const char* (*launchError_)() = nullptr;

    std::vector<ks_tensor> tensors_; ///< Inputs, then outputs.
    std::vector<ks_scalar> scalars_; ///< Scalars, then axes.
    std::vector<const ks_tensor*> tensorPointers_;
    std::vector<const ks_scalar*> scalarPointers_;
    ks_call call_{};
};

} // namespace ks::runner
