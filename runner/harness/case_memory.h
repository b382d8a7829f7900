#pragma once

#include "runner/harness/device.h"
#include "runner/harness/inputs.h"
#include "runner/harness/plugin.h"

namespace ks::runner {

/// One case's tensors on the device.
class CaseMemory {
public:
    /// `runs` is how many times the inputs must be able to move to a new address.
    CaseMemory(Device& device, const ResolvedCase& item, std::size_t runs);

    std::byte* addWorkspace(std::size_t bytes);
    void upload(const std::vector<Bytes>& inputs);
    /// Queues a fresh copy of the inputs at new addresses, and NaN in the outputs.
    Addresses stage();

    /// Queues a copy of the outputs as they are at this point of the stream.
    void keepOutputs();
    std::vector<Bytes> keptOutputs();
    /// Says where, if something was written beside an output or a workspace.
    std::optional<std::string> touchedGuard();

private:
    struct Guarded {
        std::string name;
        std::byte* data;
        std::size_t bytes;
    };
    std::byte* allocateGuarded(const std::string& name, std::size_t bytes);

    Device& device_;
    const ResolvedCase& item_;
    std::size_t places_;
    std::size_t staged_ = 0;
    std::vector<std::byte*> originals_;
    std::vector<std::byte*> kept_;
    Addresses first_;
    std::vector<Guarded> guarded_;
};

} // namespace ks::runner
