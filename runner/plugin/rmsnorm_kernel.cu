// RMSNorm in bf16: one block for each row, and 16 bytes for each load. A sound start, not a fast one.
#include "kernelscope_plugin.h"

#include <cuda_bf16.h>

// The most in a block. A sweep can set it, as with -D THREADS=128,256,512.
#ifndef THREADS
#define THREADS 512
#endif

namespace {

constexpr float epsilon = 1e-6F;
constexpr bool addsResidual = false;

constexpr int packSize = 8;
struct alignas(16) Pack {
    __nv_bfloat16 values[packSize];
};

__device__ void load(const Pack* hidden, const Pack* residual, size_t at, float (&x)[packSize]) {
    const Pack pack = hidden[at];
    for (int i = 0; i < packSize; ++i) {
        x[i] = __bfloat162float(pack.values[i]);
    }
    if (addsResidual) {
        const Pack added = residual[at];
        for (int i = 0; i < packSize; ++i) {
            x[i] += __bfloat162float(added.values[i]);
        }
    }
}

__device__ float warpSum(float value) {
    for (int distance = 16; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(0xFFFFFFFFU, value, distance);
    }
    return value;
}

// The block is a whole number of warps.
__global__ void __launch_bounds__(THREADS)
    normalise(const Pack* hidden, const Pack* residual, const Pack* weight, Pack* output, unsigned packs) {
    __shared__ float ofWarp[32];
    const size_t row = static_cast<size_t>(blockIdx.x) * packs;
    const unsigned lane = threadIdx.x % 32;
    float x[packSize];

    float squares = 0;
    for (unsigned at = threadIdx.x; at < packs; at += blockDim.x) {
        load(hidden, residual, row + at, x);
        for (const float value : x) {
            squares += value * value;
        }
    }
    squares = warpSum(squares);
    if (lane == 0) {
        ofWarp[threadIdx.x / 32] = squares;
    }
    __syncthreads();
    squares = warpSum(lane < blockDim.x / 32 ? ofWarp[lane] : 0.0F);
    const float scale = rsqrtf(squares / static_cast<float>(packs * packSize) + epsilon);

    for (unsigned at = threadIdx.x; at < packs; at += blockDim.x) {
        load(hidden, residual, row + at, x);
        Pack pack = weight[at];
        for (int i = 0; i < packSize; ++i) {
            pack.values[i] = __float2bfloat16(x[i] * scale * __bfloat162float(pack.values[i]));
        }
        output[row + at] = pack;
    }
}

} // namespace

int ks_run(const ks_call* call) {
    const ks_tensor* hidden = call->inputs[0];
    if (hidden->shape[1] % packSize != 0) {
        return ks_fail(call, "this kernel needs a hidden size that is a multiple of 8");
    }
    if (hidden->elements == 0) {
        return KS_OK;
    }
    const auto rows = static_cast<unsigned>(hidden->shape[0]);
    const auto packs = static_cast<unsigned>(hidden->shape[1] / packSize);
    const unsigned threads = packs < THREADS ? (packs + 31) / 32 * 32 : THREADS;
    const auto input = [call](int index) { return static_cast<const Pack*>(call->inputs[index]->data); };
    normalise<<<rows, threads, 0, static_cast<cudaStream_t>(call->stream)>>>(
        input(0), addsResidual ? input(1) : nullptr, input(call->input_count - 1),
        static_cast<Pack*>(call->outputs[0]->data), packs);
    return KS_OK;
}
