#include "runner/harness/cuda/gate.h"

namespace ks::runner {
namespace {

// A register that counts nanoseconds whatever the clock rate.
__device__ std::uint64_t globalTimeNs() {
    std::uint64_t time = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

__global__ void holdStream(GateFlags* flags, std::uint64_t timeLimitNs) {
    const std::uint64_t deadline = globalTimeNs() + timeLimitNs;
    while (flags->open == 0) {
        if (globalTimeNs() > deadline) {
            flags->timedOut = 1;
            __threadfence_system();
            return;
        }
    }
}

} // namespace

cudaError_t launchGate(cudaStream_t stream, GateFlags* flagsOnDevice, std::uint64_t timeLimitNs) {
    holdStream<<<1, 1, 0, stream>>>(flagsOnDevice, timeLimitNs);
    return cudaGetLastError();
}

} // namespace ks::runner
