// The ROLE for OPERATION. Its description is in problem.json.
#include "kernelscope_plugin.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

// FUNCTIONS
int ks_run(const ks_call* call) {
    // DECLARATIONS
    [[maybe_unused]] const auto stream = static_cast<cudaStream_t>(call->stream);

    // TO DO: TASK, and return KS_OK.
    return KS_NOT_WRITTEN;
}
