#include "models/hardware/precision.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {
namespace {

struct Dtype {
    std::string_view starts; ///< Separated by spaces.
    int bits = 0;
    std::optional<Precision> precision;
};

const Dtype* dtypeNamed(std::string_view spelled) {
    using enum Precision;
    static constexpr auto dtypes = std::to_array<Dtype>({
        {"bf16 bfloat16 fp16 float16 f16 half", 16, Bf16},
        {"fp32 float32 f32", 32, Fp32},
        {"tf32", 32, Tf32},
        {"fp64 float64 f64 double", 64, Fp64},
        {"fp8 float8 f8 mxfp8 e4m3 e5m2", 8, Fp8},
        {"fp6 float6 mxfp6", 6, Fp8},
        {"float4_e2m1fn_x2 fp4_e2m1_x2", 8, Fp4}, // An element is a pair.
        {"fp4 float4 f4 nvfp4 mxfp4 e2m1", 4, Fp4},
        {"int4 uint4", 4},
        {"int8 uint8 bool", 8},
        {"int16 uint16", 16},
        {"int32 uint32", 32},
        {"int64 uint64 complex64", 64},
        {"complex128", 128},
    });
    const auto name = replaced(lowered(spelled), "torch.", "");
    const auto* found = std::ranges::find_if(dtypes, [&](const Dtype& dtype) {
        return std::ranges::any_of(split(dtype.starts, " "),
                                   [&](std::string_view start) { return name.starts_with(start); });
    });
    return found != dtypes.end() ? found : nullptr;
}

} // namespace

std::optional<Precision> precisionOf(std::string_view dtype) {
    const Dtype* found = dtypeNamed(dtype);
    return found != nullptr ? found->precision : std::nullopt;
}

std::optional<int> bitsOf(std::string_view dtype) {
    const Dtype* found = dtypeNamed(dtype);
    return found != nullptr ? std::optional(found->bits) : std::nullopt;
}

} // namespace ks
