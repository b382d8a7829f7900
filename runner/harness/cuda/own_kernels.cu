#include "runner/harness/cuda/own_kernels.h"

namespace ks::runner {
namespace {

// A register that counts nanoseconds whatever the clock rate.
__device__ std::uint64_t globalTimeNs() {
    std::uint64_t time = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

__device__ std::uint64_t waitUntilAfter(std::uint64_t timeNs) {
    std::uint64_t now = 0;
    while ((now = globalTimeNs()) <= timeNs) {
    }
    return now;
}

__device__ std::size_t worker() {
    return static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
}

__device__ std::size_t workers() {
    return static_cast<std::size_t>(gridDim.x) * blockDim.x;
}

} // namespace

// These names are not mangled, as activities.h tells them from the user's kernels by their start.
extern "C" {

__global__ void kernelscope_own_gate(Mailbox* mailbox, std::uint64_t timeLimitNs) {
    const std::uint64_t deadline = globalTimeNs() + timeLimitNs;
    while (mailbox->gateOpen == 0) {
        if (globalTimeNs() > deadline) {
            mailbox->gateTimedOut = 1;
            __threadfence_system();
            return;
        }
    }
}

// From one tick of the timer to another, as some GPUs' timers tick only each microsecond.
__global__ void kernelscope_own_read_clock(Mailbox* mailbox) {
    const std::uint64_t start = waitUntilAfter(globalTimeNs());
    const long long startCycle = clock64();
    const std::uint64_t end = waitUntilAfter(start + 20'000);
    mailbox->clockCycles = static_cast<std::uint64_t>(clock64() - startCycle);
    mailbox->clockNs = end - start;
    __threadfence_system();
}

__global__ void kernelscope_own_clear_cache(uint4* data, std::size_t count) {
    for (std::size_t i = worker(); i < count; i += workers()) {
        data[i] = make_uint4(0, 0, 0, 0);
    }
}

__global__ void __launch_bounds__(workersOfBlock) kernelscope_own_fill(Filling filling) {
    filling.fillShare(worker(), workers());
}

__global__ void __launch_bounds__(workersOfBlock)
    kernelscope_own_compare(Comparing comparing, Tally* tallies) {
    tallies[worker()] = comparing.tallyShare(worker(), workers());
}
}

cudaError_t launchGate(cudaStream_t stream, Mailbox* mailbox, std::uint64_t timeLimitNs) {
    kernelscope_own_gate<<<1, 1, 0, stream>>>(mailbox, timeLimitNs);
    return cudaGetLastError();
}

cudaError_t launchClockReading(cudaStream_t stream, Mailbox* mailbox) {
    kernelscope_own_read_clock<<<1, 1, 0, stream>>>(mailbox);
    return cudaGetLastError();
}

cudaError_t launchClearing(cudaStream_t stream, unsigned blocks, std::byte* data, std::size_t bytes) {
    kernelscope_own_clear_cache<<<blocks, workersOfBlock, 0, stream>>>(reinterpret_cast<uint4*>(data),
                                                                       bytes / sizeof(uint4));
    return cudaGetLastError();
}

cudaError_t launchFilling(cudaStream_t stream, unsigned blocks, const Filling& filling) {
    kernelscope_own_fill<<<blocks, workersOfBlock, 0, stream>>>(filling);
    return cudaGetLastError();
}

cudaError_t launchComparing(cudaStream_t stream, unsigned blocks, const Comparing& comparing,
                            Tally* tallies) {
    kernelscope_own_compare<<<blocks, workersOfBlock, 0, stream>>>(comparing, tallies);
    return cudaGetLastError();
}

} // namespace ks::runner
