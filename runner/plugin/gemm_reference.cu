// The reference for C = A · Bᵀ in fp16, with no tensor cores. Small cases run on the host; the largest would
// take it an hour, so the rest run on the device.
#include "kernelscope_plugin.h"

#include <cuda_fp16.h>

namespace {

constexpr int side = 16;

struct Product {
    const __half* a;
    const __half* b;
    __half* c;
    int64_t m, n, k;
};

Product productOf(const ks_call* call) {
    const ks_tensor* a = call->inputs[0];
    const ks_tensor* b = call->inputs[1];
    return {static_cast<const __half*>(a->data),
            static_cast<const __half*>(b->data),
            static_cast<__half*>(call->outputs[0]->data),
            a->shape[0],
            b->shape[0],
            a->shape[1]};
}

void onHost(const Product& p) {
    for (int64_t at = 0; at < p.m * p.n; ++at) {
        double sum = 0;
        for (int64_t i = 0; i < p.k; ++i) {
            sum += __half2float(p.a[at / p.n * p.k + i]) * __half2float(p.b[at % p.n * p.k + i]);
        }
        p.c[at] = __float2half(static_cast<float>(sum));
    }
}

__global__ void onDevice(Product p) {
    __shared__ float ofA[side][side + 1];
    __shared__ float ofB[side][side + 1];
    const unsigned x = threadIdx.x;
    const unsigned y = threadIdx.y;
    const int64_t row = static_cast<int64_t>(blockIdx.x) * side + y;
    const int64_t firstColumn = static_cast<int64_t>(blockIdx.y) * side;

    float sum = 0;
    for (int64_t first = 0; first < p.k; first += side) {
        const int64_t i = first + x;
        ofA[y][x] = row < p.m && i < p.k ? __half2float(p.a[row * p.k + i]) : 0.0F;
        ofB[y][x] = firstColumn + y < p.n && i < p.k ? __half2float(p.b[(firstColumn + y) * p.k + i]) : 0.0F;
        __syncthreads();
        for (int j = 0; j < side; ++j) {
            sum += ofA[y][j] * ofB[x][j];
        }
        __syncthreads();
    }
    if (row < p.m && firstColumn + x < p.n) {
        p.c[row * p.n + firstColumn + x] = __float2half(sum);
    }
}

} // namespace

int ks_runs_on_host(const ks_call* call) {
    const Product p = productOf(call);
    return p.m * p.n <= (1 << 24) / (p.k + 1);
}

int ks_run(const ks_call* call) {
    const Product p = productOf(call);
    if (call->on_host) {
        onHost(p);
    } else {
        const dim3 blocks(static_cast<unsigned>((p.m + side - 1) / side),
                          static_cast<unsigned>((p.n + side - 1) / side));
        onDevice<<<blocks, dim3(side, side), 0, static_cast<cudaStream_t>(call->stream)>>>(p);
    }
    return KS_OK;
}
