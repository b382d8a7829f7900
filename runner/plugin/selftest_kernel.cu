// y = 2x, done rightly or in one of several wrong ways. The axis `way` chooses, in the self-test's order.
#include "kernelscope_plugin.h"

namespace {

enum Way { right, wrong, outOfBounds, onAnotherStream, adding, ofKnownDuration, hanging };

__global__ void scale(const float* x, float* y, int64_t inputs, int64_t outputs, float factor, bool adds) {
    for (int64_t i = threadIdx.x; i < outputs; i += blockDim.x) {
        y[i] = factor * x[i % inputs] + (adds ? y[i] : 0.0F);
    }
}

__device__ uint64_t nowNs() {
    uint64_t time = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

__global__ void spin(uint64_t durationNs) {
    const uint64_t start = nowNs();
    while (nowNs() - start < durationNs) {
    }
}

cudaStream_t otherStream = nullptr;

} // namespace

int ks_setup(const ks_call*) {
    return cudaStreamCreateWithFlags(&otherStream, cudaStreamNonBlocking) == cudaSuccess ? KS_OK : KS_FAILED;
}

int ks_run(const ks_call* call) {
    const int64_t way = ks_axis(call, "way");
    const int64_t n = call->inputs[0]->elements;
    const auto stream = way == onAnotherStream ? otherStream : static_cast<cudaStream_t>(call->stream);
    if (way == ofKnownDuration || way == hanging) {
        spin<<<1, 1, 0, stream>>>(way == hanging ? UINT64_MAX
                                                 : static_cast<uint64_t>(ks_axis(call, "spin_ns")));
    }
    scale<<<1, 256, 0, stream>>>(static_cast<const float*>(call->inputs[0]->data),
                                 static_cast<float*>(call->outputs[0]->data), n,
                                 way == outOfBounds ? n + 1 : n, way == wrong ? 3.0F : 2.0F, way == adding);
    return KS_OK;
}
