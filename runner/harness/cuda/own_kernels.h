#pragma once

#include "runner/harness/filling.h"
#include "runner/harness/tally.h"

#include <cuda_runtime_api.h>

// The harness's own kernels. Each function queues one.
namespace ks::runner {

inline constexpr unsigned workersOfBlock = 256;

/// In host memory that the device can reach.
struct Mailbox {
    volatile std::int32_t gateOpen;
    volatile std::int32_t gateTimedOut;
    volatile std::uint64_t clockCycles; ///< That an SM counted in `clockNs`.
    volatile std::uint64_t clockNs;
};

/// Holds the stream until the gate opens, or the time is up.
cudaError_t launchGate(cudaStream_t stream, Mailbox* mailbox, std::uint64_t timeLimitNs);
cudaError_t launchClockReading(cudaStream_t stream, Mailbox* mailbox);
/// Zeroes whole multiples of 16 bytes.
cudaError_t launchClearing(cudaStream_t stream, unsigned blocks, std::byte* data, std::size_t bytes);
cudaError_t launchFilling(cudaStream_t stream, unsigned blocks, const Filling& filling);
cudaError_t launchComparing(cudaStream_t stream, unsigned blocks, const Comparing& comparing, Tally* tallies);

} // namespace ks::runner
