#include "kernelscope_plugin.h"

int ks_runs_on_host(const ks_call*) {
    return 1;
}

int ks_run(const ks_call* call) {
    const auto* x = static_cast<const float*>(call->inputs[0]->data);
    for (int64_t i = 0; i < call->inputs[0]->elements; ++i) {
        static_cast<float*>(call->outputs[0]->data)[i] = 2 * x[i];
    }
    return KS_OK;
}
