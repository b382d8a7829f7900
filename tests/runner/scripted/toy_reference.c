/* In C, to show that the header is. Odd sizes run on the host, even ones on the device. */
#include "runner/plugin/kernelscope_plugin.h"

int ks_runs_on_host(const ks_call* call) {
    return (int)(ks_axis(call, "n") % 2);
}

/* Keeps every input away from zero, where a wrong factor would be within tolerance. */
int ks_prepare_inputs(const ks_call* call) {
    float* x = call->inputs[0]->data;
    for (int64_t i = 0; i < call->inputs[0]->elements; ++i) {
        x[i] += x[i] < 0 ? -1.0F : 1.0F;
    }
    return KS_OK;
}

int ks_run(const ks_call* call) {
    const float* x = call->inputs[0]->data;
    float* y = call->outputs[0]->data;
    if (call->on_host != ks_runs_on_host(call)) {
        return ks_fail(call, "it was run in the wrong place");
    }
    for (int64_t i = 0; i < call->inputs[0]->elements; ++i) {
        y[i] = (float)call->scalars[0]->real * x[i];
    }
    return KS_OK;
}
