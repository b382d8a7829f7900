#include "runner/protocol/dtypes.h"

#include "runner/protocol/plugin_interface.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace ks::runner {
namespace {

static_assert(std::endian::native == std::endian::little);

using enum DType::Encoding;

constexpr SmallFloat e2m1{1, 1, 7};
constexpr std::array<DType, 18> dtypes{{
    {"fp64", KS_FP64, Float64, 64, 64, "double"},
    {"fp32", KS_FP32, Float32, 32, 32, "float"},
    {"fp16", KS_FP16, Small, 16, 16, "__half", {10, 15, 0x7BFF, true}},
    {"bf16", KS_BF16, Small, 16, 16, "__nv_bfloat16", {7, 127, 0x7F7F, true}},
    {"fp8_e4m3", KS_FP8_E4M3, Small, 8, 8, "__nv_fp8_e4m3", {3, 7, 0x7E}},
    {"fp8_e5m2", KS_FP8_E5M2, Small, 8, 8, "__nv_fp8_e5m2", {2, 15, 0x7B, true}},
    {"fp8_e4m3fnuz", KS_FP8_E4M3FNUZ, Small, 8, 8, "uint8_t", {3, 8, 0x7F, false, false}},
    {"fp8_e8m0", KS_FP8_E8M0, PowerOfTwo, 8, 8, "uint8_t"},
    {"float4_e2m1fn_x2", KS_FP4_E2M1_X2, Small, 8, 4, "uint8_t", e2m1},
    {"fp4_e2m1", KS_FP4_E2M1_X2, Small, 8, 4, "uint8_t", e2m1},
    {"mxfp4", KS_FP4_E2M1_X2, Small, 8, 4, "uint8_t", e2m1},
    {"nvfp4", KS_FP4_E2M1, Small, 4, 4, "uint8_t", e2m1},
    {"int64", KS_INT64, Signed, 64, 64, "int64_t"},
    {"int32", KS_INT32, Signed, 32, 32, "int32_t"},
    {"int16", KS_INT16, Signed, 16, 16, "int16_t"},
    {"int8", KS_INT8, Signed, 8, 8, "int8_t"},
    {"uint8", KS_UINT8, Unsigned, 8, 8, "uint8_t"},
    {"bool", KS_BOOL, Unsigned, 8, 8, "bool"},
}};

constexpr int doubleMantissaBits = 52;
constexpr int doubleBias = 1023;
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

template <class Word>
Word wordAt(const std::byte* data, std::size_t index) {
    Word word = 0;
    std::memcpy(&word, data + index * sizeof word, sizeof word);
    return word;
}

std::uint64_t bitsAt(const std::byte* data, std::size_t index, int width) {
    switch (width) {
    case 4:
        return std::to_integer<std::uint64_t>(data[index / 2] >> (index % 2 * 4)) & 0xFU;
    case 8:
        return wordAt<std::uint8_t>(data, index);
    case 16:
        return wordAt<std::uint16_t>(data, index);
    case 32:
        return wordAt<std::uint32_t>(data, index);
    default:
        return wordAt<std::uint64_t>(data, index);
    }
}

void setBits(std::byte* data, std::size_t index, int width, std::uint64_t bits) {
    if (width == 4) {
        const auto shift = index % 2 * 4;
        data[index / 2] =
            (data[index / 2] & ~(std::byte{0xF} << shift)) | (static_cast<std::byte>(bits) << shift);
    } else {
        const auto size = static_cast<std::size_t>(width / 8);
        std::memcpy(data + index * size, &bits, size);
    }
}

/// What turns a double's exponent into the format's.
std::uint64_t rebias(const SmallFloat& format) {
    return static_cast<std::uint64_t>(doubleBias - format.bias) << doubleMantissaBits;
}

double decoded(const SmallFloat& format, std::uint64_t bits, int width) {
    const std::uint64_t sign = std::uint64_t{1} << (width - 1);
    const std::uint64_t magnitude = bits & (sign - 1);
    double value = 0;
    if (magnitude > format.largest || (bits == sign && !format.hasNegativeZero)) {
        value = format.hasInfinity && magnitude == format.largest + 1 ? HUGE_VAL : notANumber;
    } else if (magnitude >> format.mantissaBits == 0) {
        value = std::ldexp(static_cast<double>(magnitude), 1 - format.bias - format.mantissaBits);
    } else {
        value =
            std::bit_cast<double>((magnitude << (doubleMantissaBits - format.mantissaBits)) + rebias(format));
    }
    return (bits & sign) != 0 ? -value : value;
}

std::uint64_t encoded(const SmallFloat& format, double value, int width) {
    auto magnitude = std::bit_cast<std::uint64_t>(std::abs(value));
    if (magnitude < rebias(format) + (std::uint64_t{1} << doubleMantissaBits)) {
        magnitude = static_cast<std::uint64_t>(
            std::nearbyint(std::ldexp(std::abs(value), format.bias - 1 + format.mantissaBits)));
    } else {
        const int dropped = doubleMantissaBits - format.mantissaBits;
        magnitude -= rebias(format);
        // Ties go to the even neighbour.
        magnitude =
            (magnitude + (std::uint64_t{1} << (dropped - 1)) - 1 + (magnitude >> dropped & 1U)) >> dropped;
    }
    const bool negative = std::signbit(value) && (magnitude != 0 || format.hasNegativeZero);
    return std::min<std::uint64_t>(magnitude, format.largest) |
           (negative ? std::uint64_t{1} << (width - 1) : 0);
}

} // namespace

double DType::valueAt(const std::byte* data, std::size_t index) const {
    const std::uint64_t bits = bitsAt(data, index, valueBits);
    switch (encoding) {
    case Float64:
        return std::bit_cast<double>(bits);
    case Float32:
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    case Small:
        return decoded(small, bits, valueBits);
    case PowerOfTwo:
        return bits == 0xFF ? notANumber : std::ldexp(1.0, static_cast<int>(bits) - 127);
    case Signed:
        return static_cast<double>(static_cast<std::int64_t>(bits << (64 - valueBits)) >> (64 - valueBits));
    case Unsigned:
        break;
    }
    return static_cast<double>(bits);
}

void DType::setValue(std::byte* data, std::size_t index, double value) const {
    const auto whole = [](double number, double lowest, double highest) {
        return static_cast<std::uint64_t>(std::llround(std::clamp(number, lowest, highest)));
    };
    std::uint64_t bits = 0;
    switch (encoding) {
    case Float64:
        bits = std::bit_cast<std::uint64_t>(value);
        break;
    case Float32:
        bits = std::bit_cast<std::uint32_t>(static_cast<float>(std::clamp<double>(
            value, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max())));
        break;
    case Small:
        bits = encoded(small, value, valueBits);
        break;
    case PowerOfTwo:
        bits = whole(std::log2(std::abs(value)) + 127, 0, 254);
        break;
    case Signed: {
        const double limit = std::ldexp(1.0, std::min(valueBits - 1, 62));
        bits = whole(value, -limit, limit - 1);
        break;
    }
    case Unsigned:
        bits = whole(value, 0, code == KS_BOOL ? 1 : 255);
        break;
    }
    setBits(data, index, valueBits, bits);
}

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
