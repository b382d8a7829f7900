// Just enough of CUDA C++ for the host's compiler to build the starter kernels, so that their indexing and
// arithmetic are tested without a GPU. A block's threads are fibres that take turns at each barrier, which is
// right as long as they all meet the same barriers. `k<<<a>>>(b)` must be rewritten to `k *
// emulated::Launch(a)(b)`.
#pragma once

#include "tests/runner/scripted/scripted_stream.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>
#include <ucontext.h>

#include <cmath>
#include <tuple>
#include <vector>

#undef __global__
#undef __device__
#undef __shared__
#undef __launch_bounds__
#define __global__
#define __device__
#define __shared__ static
#define __launch_bounds__(threads)
#define rsqrtf(value) (1 / std::sqrt(value))

static dim3 threadIdx, blockIdx, blockDim;

namespace emulated {

static ucontext_t scheduler;
static std::vector<ucontext_t> fibres;
static unsigned current = 0;
static bool returned = false;
static std::function<void()> body;

static void runBlock() {
    constexpr std::size_t stackBytes = 65536;
    static std::vector<char> stacks(1024 * stackBytes);
    fibres.assign(blockDim.x * blockDim.y, {});
    for (std::size_t i = 0; i < fibres.size(); ++i) {
        getcontext(&fibres[i]);
        fibres[i].uc_stack = {.ss_sp = &stacks[i * stackBytes], .ss_size = stackBytes};
        fibres[i].uc_link = &scheduler;
        makecontext(
            &fibres[i], [] { body(), returned = true; }, 0);
    }
    for (returned = false; !returned;) {
        for (current = 0; current < fibres.size(); ++current) {
            threadIdx = dim3(current % blockDim.x, current / blockDim.x, 0);
            swapcontext(&scheduler, &fibres[current]);
        }
    }
}

struct Launch {
    Launch(dim3 blocks, dim3 threads, int, cudaStream_t on) : grid(blocks), block(threads), stream(on) {}
    template <class... Arguments>
    std::pair<Launch, std::tuple<Arguments...>> operator()(Arguments... arguments) const {
        return {*this, {arguments...}};
    }

    dim3 grid;
    dim3 block;
    void* stream;
};

template <class Kernel, class Arguments>
void operator*(Kernel* kernel, const std::pair<Launch, Arguments>& call) {
    const auto work = [kernel, call] {
        body = [&] { std::apply(kernel, call.second); };
        blockDim = call.first.block;
        for (unsigned i = 0; i < call.first.grid.x * call.first.grid.y; ++i) {
            blockIdx = dim3(i % call.first.grid.x, i / call.first.grid.x, 0);
            runBlock();
        }
    };
    static_cast<ks::test::ScriptedStream*>(call.first.stream)->queue(work, 1000);
}

} // namespace emulated

static void __syncthreads() {
    swapcontext(&emulated::fibres[emulated::current], &emulated::scheduler);
}

static float __shfl_xor_sync(unsigned, float value, unsigned distance) {
    static float values[1024];
    values[emulated::current] = value;
    __syncthreads();
    value = values[emulated::current ^ distance];
    __syncthreads();
    return value;
}
