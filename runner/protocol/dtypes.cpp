#include "runner/protocol/dtypes.h"

#include "runner/protocol/plugin_interface.h"

#include <algorithm>
#include <array>
#include <bit>

namespace ks::runner {
namespace {

static_assert(std::endian::native == std::endian::little);

using enum Encoding;

constexpr ValueFormat e2m1{Small, 4, {1, 1, 7}};

constexpr std::array<DType, 18> dtypes{{
    {"fp64", KS_FP64, 64, "double", {Float64, 64}},
    {"fp32", KS_FP32, 32, "float", {Float32, 32}},
    {"fp16", KS_FP16, 16, "__half", {Small, 16, {10, 15, 0x7BFF, true}}},
    {"bf16", KS_BF16, 16, "__nv_bfloat16", {Small, 16, {7, 127, 0x7F7F, true}}},
    {"fp8_e4m3", KS_FP8_E4M3, 8, "__nv_fp8_e4m3", {Small, 8, {3, 7, 0x7E}}},
    {"fp8_e5m2", KS_FP8_E5M2, 8, "__nv_fp8_e5m2", {Small, 8, {2, 15, 0x7B, true}}},
    {"fp8_e4m3fnuz", KS_FP8_E4M3FNUZ, 8, "uint8_t", {Small, 8, {3, 8, 0x7F, false, false}}},
    {"fp8_e8m0", KS_FP8_E8M0, 8, "uint8_t", {PowerOfTwo, 8}},
    {"float4_e2m1fn_x2", KS_FP4_E2M1_X2, 8, "uint8_t", e2m1},
    {"fp4_e2m1", KS_FP4_E2M1_X2, 8, "uint8_t", e2m1},
    {"mxfp4", KS_FP4_E2M1_X2, 8, "uint8_t", e2m1},
    {"nvfp4", KS_FP4_E2M1, 4, "uint8_t", e2m1},
    {"int64", KS_INT64, 64, "int64_t", {Signed, 64}},
    {"int32", KS_INT32, 32, "int32_t", {Signed, 32}},
    {"int16", KS_INT16, 16, "int16_t", {Signed, 16}},
    {"int8", KS_INT8, 8, "int8_t", {Signed, 8}},
    {"uint8", KS_UINT8, 8, "uint8_t", {Unsigned, 8}},
    {"bool", KS_BOOL, 8, "bool", {Flag, 8}},
}};

} // namespace

const DType* dtypeNamed(std::string_view name) {
    const auto* found = std::ranges::find(dtypes, name, &DType::name);
    return found != dtypes.end() ? found : nullptr;
}

std::string dtypeNames() {
    std::string names;
    for (const auto& dtype : dtypes) {
        names.append(names.empty() ? "" : ", ").append(dtype.name);
    }
    return names;
}

} // namespace ks::runner
