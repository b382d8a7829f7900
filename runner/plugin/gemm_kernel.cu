// C = A · Bᵀ in fp16 on the tensor cores, summed in fp32. A sound start, not a fast one: loads don't overlap
// with arithmetic, and a small m leaves most of the GPU idle.
#include "kernelscope_plugin.h"

#include <cuda_fp16.h>
#include <mma.h>

namespace {

namespace wmma = nvcuda::wmma;

// Four warps share a 64 × 64 tile of C, each with 2 × 2 fragments of 16 × 16.
constexpr int tile = 64;
constexpr int depth = 32;
constexpr int threads = 128;
constexpr int packSize = 8;
constexpr int pitch = depth + packSize; // The padding spreads rows over the banks.

// What lies outside the matrix reads as zeros.
__device__ void stage(__half (*to)[pitch], const __half* from, int64_t firstRow, int64_t rows, int64_t firstK,
                      int64_t k) {
    for (int at = static_cast<int>(threadIdx.x) * packSize; at < tile * depth; at += threads * packSize) {
        const int row = at / depth;
        const int column = at % depth;
        uint4 pack = {0, 0, 0, 0};
        if (firstRow + row < rows && firstK + column < k) {
            pack = *reinterpret_cast<const uint4*>(from + (firstRow + row) * k + firstK + column);
        }
        *reinterpret_cast<uint4*>(&to[row][column]) = pack;
    }
}

__global__ void __launch_bounds__(threads)
    multiply(const __half* a, const __half* b, __half* c, int64_t m, int64_t n, int64_t k) {
    __shared__ __align__(32) __half tileOfA[tile][pitch];
    __shared__ __align__(32) __half tileOfB[tile][pitch];
    __shared__ __align__(32) float tileOfC[tile][tile];
    const int64_t firstRow = static_cast<int64_t>(blockIdx.x) * tile;
    const int64_t firstColumn = static_cast<int64_t>(blockIdx.y) * tile;
    const int warp = static_cast<int>(threadIdx.x) / 32;
    const int top = warp / 2 * 32;
    const int left = warp % 2 * 32;

    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        wmma::fill_fragment(sums[i], 0.0F);
    }
    for (int64_t firstK = 0; firstK < k; firstK += depth) {
        stage(tileOfA, a, firstRow, m, firstK, k);
        stage(tileOfB, b, firstColumn, n, firstK, k);
        __syncthreads();
        for (int step = 0; step < depth; step += 16) {
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> ofA;
                // B's rows are the columns of its transpose.
                wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::col_major> ofB;
                wmma::load_matrix_sync(ofA, &tileOfA[top + i / 2 * 16][step], pitch);
                wmma::load_matrix_sync(ofB, &tileOfB[left + i % 2 * 16][step], pitch);
                wmma::mma_sync(sums[i], ofA, ofB, sums[i]);
            }
        }
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < 4; ++i) {
        wmma::store_matrix_sync(&tileOfC[top + i / 2 * 16][left + i % 2 * 16], sums[i], tile,
                                wmma::mem_row_major);
    }
    __syncthreads();
    for (int at = static_cast<int>(threadIdx.x); at < tile * tile; at += threads) {
        const int64_t row = firstRow + at / tile;
        const int64_t column = firstColumn + at % tile;
        if (row < m && column < n) {
            c[row * n + column] = __float2half(tileOfC[at / tile][at % tile]);
        }
    }
}

} // namespace

int ks_run(const ks_call* call) {
    const int64_t m = call->inputs[0]->shape[0];
    const int64_t k = call->inputs[0]->shape[1];
    const int64_t n = call->inputs[1]->shape[0];
    if (k % packSize != 0) {
        return ks_fail(call, "this kernel needs a k that is a multiple of 8");
    }
    if (m == 0 || n == 0) {
        return KS_OK;
    }
    const dim3 blocks(static_cast<unsigned>((m + tile - 1) / tile),
                      static_cast<unsigned>((n + tile - 1) / tile));
    multiply<<<blocks, threads, 0, static_cast<cudaStream_t>(call->stream)>>>(
        static_cast<const __half*>(call->inputs[0]->data), static_cast<const __half*>(call->inputs[1]->data),
        static_cast<__half*>(call->outputs[0]->data), m, n, k);
    return KS_OK;
}
