// The reference for RMSNorm, on the host: output = x / sqrt(mean(x²) + epsilon) · weight, where x is
// hidden_states, plus residual if the operation has one.
#include "kernelscope_plugin.h"

#include <cmath>
#include <cuda_bf16.h>

constexpr float epsilon = 1e-6F;
constexpr bool addsResidual = false;

int ks_runs_on_host(const ks_call*) {
    return 1;
}

int ks_run(const ks_call* call) {
    const auto input = [call](int index, int64_t at) {
        return __bfloat162float(static_cast<const __nv_bfloat16*>(call->inputs[index]->data)[at]);
    };
    const auto x = [&](int64_t at) { return input(0, at) + (addsResidual ? input(1, at) : 0.0F); };
    auto* output = static_cast<__nv_bfloat16*>(call->outputs[0]->data);
    const int64_t width = call->inputs[0]->shape[1];

    for (int64_t row = 0; row < call->inputs[0]->elements; row += width) {
        double squares = 0;
        for (int64_t i = 0; i < width; ++i) {
            squares += static_cast<double>(x(row + i)) * x(row + i);
        }
        const double scale = 1 / std::sqrt(squares / static_cast<double>(width) + epsilon);
        for (int64_t i = 0; i < width; ++i) {
            output[row + i] =
                __float2bfloat16(static_cast<float>(x(row + i) * scale * input(call->input_count - 1, i)));
        }
    }
    return KS_OK;
}
