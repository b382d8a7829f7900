/* What Kernelscope's harness and a kernel or a reference agree on. It is C, and also C++ and CUDA.
 *
 * A plug-in that builds against one version works with every later harness. Numbers never change their
 * meaning, structures grow only at their end and are reached through pointers, and new functions are
 * optional.
 */
#ifndef KERNELSCOPE_PLUGIN_H
#define KERNELSCOPE_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#define KS_PLUGIN_VERSION 1
#define KS_EXPORT __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

enum ks_status { KS_OK = 0, KS_FAILED = 1, KS_NOT_WRITTEN = 2 };

enum ks_dtype {
    KS_FP64 = 1,
    KS_FP32 = 2,
    KS_FP16 = 3,
    KS_BF16 = 4,
    KS_FP8_E4M3 = 5,
    KS_FP8_E5M2 = 6,
    KS_FP8_E4M3FNUZ = 7,
    KS_FP8_E8M0 = 8,
    KS_FP4_E2M1_X2 = 9, /* The shape counts bytes, each with two values, the first in the low half. */
    KS_FP4_E2M1 = 10,   /* Packed alike, but the shape counts values. */
    KS_INT64 = 11,
    KS_INT32 = 12,
    KS_INT16 = 13,
    KS_INT8 = 14,
    KS_UINT8 = 15,
    KS_BOOL = 16
};

typedef struct ks_tensor {
    const char* name;
    void* data;    /* On the device it is aligned to 256 bytes, and may differ from call to call. */
    int32_t dtype; /* A ks_dtype. */
    int32_t rank;
    const int64_t* shape;
    const int64_t* strides; /* In elements. Tensors are dense. */
    int64_t elements;
    int64_t bytes;
} ks_tensor;

/* A scalar input or an axis, on the host. */
typedef struct ks_scalar {
    const char* name;
    int32_t dtype;
    double real;
    int64_t integer; /* The same value, cut to a whole number. */
} ks_scalar;

/* Tensors and scalars each come in the order of the problem file. */
typedef struct ks_call {
    int32_t version; /* The harness's KS_PLUGIN_VERSION: never below the plug-in's. */
    int32_t input_count;
    int32_t output_count;
    int32_t scalar_count;
    int32_t axis_count;
    const ks_tensor* const* inputs;
    const ks_tensor* const* outputs;
    const ks_scalar* const* scalars;
    const ks_scalar* const* axes; /* Constant and derived ones too. */
    void* workspace;              /* Starts as zeros, and keeps its contents between calls. */
    size_t workspace_bytes;
    void* stream;    /* A cudaStream_t. All work must be on it, or be joined to it before returning. */
    int32_t on_host; /* Whether the tensors and the workspace are in host memory. */
    uint64_t seed;   /* Of this round of inputs. */
    void (*explain)(const char* why); /* Says why KS_FAILED is about to be returned. */
} ks_call;

/* Computes the outputs, which for a kernel start as zeros, and returns a ks_status. It should neither
 * synchronise nor allocate. */
KS_EXPORT int ks_run(const ks_call* call);

/* The rest is optional. These three are called once for each case, untimed, with no tensor's data yet. */
KS_EXPORT int ks_runs_on_host(const ks_call* call); /* For a reference: nonzero asks for host memory. */
KS_EXPORT size_t ks_workspace_bytes(const ks_call* call);
KS_EXPORT int ks_setup(const ks_call* call); /* For handles and function attributes. */

/* For a reference: rewrites the generated inputs, in host memory, before each round. */
KS_EXPORT int ks_prepare_inputs(const ks_call* call);

static inline int ks_fail(const ks_call* call, const char* why) {
    call->explain(why);
    return KS_FAILED;
}

/* The value of the axis of that name, or -1. */
static inline int64_t ks_axis(const ks_call* call, const char* name) {
    for (int32_t i = 0; i < call->axis_count; ++i) {
        if (__builtin_strcmp(call->axes[i]->name, name) == 0) {
            return call->axes[i]->integer;
        }
    }
    return -1;
}

/* The harness calls these two, which are written already. */
#ifndef KS_DECLARATIONS_ONLY
/* Weak, so that several files may include them. NOLINTNEXTLINE(misc-definitions-in-headers) */
KS_EXPORT __attribute__((weak)) int ks_plugin_version(void) {
    return KS_PLUGIN_VERSION;
}
#ifdef __CUDACC__
/* A plug-in has its own copy of the CUDA runtime, and only that copy knows of a refused launch. */
KS_EXPORT __attribute__((weak)) const char* ks_launch_error(void) {
    const cudaError_t error = cudaGetLastError();
    return error == cudaSuccess ? NULL : cudaGetErrorString(error);
}
#endif
#endif

#ifdef __cplusplus
}
#endif
#endif
