#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace ks::runner {

/// In host memory that the device can reach.
struct GateFlags {
    volatile std::int32_t open;
    volatile std::int32_t timedOut;
};

/// Queues a kernel that holds the stream until the gate opens, or the time is up.
cudaError_t launchGate(cudaStream_t stream, GateFlags* flagsOnDevice, std::uint64_t timeLimitNs);

} // namespace ks::runner
