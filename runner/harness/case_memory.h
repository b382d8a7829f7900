#pragma once

#include "runner/harness/checking.h"
#include "runner/harness/device.h"
#include "runner/harness/plugin.h"

namespace ks::runner {

using Bytes = std::vector<std::byte>;

std::vector<std::byte*> addressesOf(std::vector<Bytes>& tensors);
Filling fillingOf(const Tensor& tensor, std::byte* data, std::uint64_t seed);

/// One case's tensors on the device.
class CaseMemory {
public:
    enum class Outputs { Zeroed, Poisoned };

    /// `moves` is how many times the tensors must be able to move to new addresses. With none, each has an
    /// allocation of its exact size and no guards, so that a sanitizer sees the smallest overrun.
    CaseMemory(Device& device, const ResolvedCase& item, std::size_t moves, std::uint64_t seed);

    std::byte* addWorkspace(std::size_t bytes);

    void generateInputs(std::uint64_t seed);
    std::vector<Bytes> downloadInputs();
    void uploadInputs(const std::vector<Bytes>& inputs);

    /// Queues a fresh copy of the inputs, and blank outputs, at new addresses.
    Addresses stage(Outputs outputs);

    /// What the outputs should be: those that are staged, or these.
    void expectStaged();
    void expect(const std::vector<Bytes>& outputs);
    /// Queues a comparison of the outputs as they are at this point of the stream.
    void compare();
    /// Waits for it. One for each output.
    std::vector<Agreement> agreements();

    /// Says where, if something was written beside an output or a workspace.
    std::optional<std::string> touchedGuard();

private:
    struct Guarded {
        std::string name;
        std::byte* data;
        std::size_t bytes;
    };

    void fillGuards(const Guarded& one);

    Device& device_;
    const ResolvedCase& item_;
    std::size_t slack_; ///< How far the tensors can move.
    std::size_t guardBytes_;
    std::uint64_t seed_;
    std::size_t offset_ = 0;
    std::uint64_t staged_ = 0;
    std::vector<std::byte*> originals_;
    std::vector<std::byte*> expected_;
    std::vector<Tally*> tallies_;
    Addresses first_;
    std::vector<Guarded> guarded_; ///< The outputs where they now are, then the workspaces.
};

} // namespace ks::runner
