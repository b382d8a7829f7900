#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ks {

/// The kinds of arithmetic that a GPU has a peak for, the fastest first. Bf16 stands for fp16 too.
enum class Precision : std::uint8_t { Fp4, Fp8, Bf16, Tf32, Fp32, Fp64 };

inline constexpr std::array<std::string_view, 6> precisionNames{"fp4", "fp8", "bf16", "tf32", "fp32", "fp64"};
inline constexpr std::array allPrecisions{Precision::Fp4,  Precision::Fp8,  Precision::Bf16,
                                          Precision::Tf32, Precision::Fp32, Precision::Fp64};

constexpr std::string_view nameOf(Precision precision) {
    return precisionNames[static_cast<std::size_t>(precision)];
}

// These take a dtype as KernelIndex, PyTorch or CUTLASS spells it, in any letter case.

/// Empty unless it is a floating-point type.
std::optional<Precision> precisionOf(std::string_view dtype);
/// Of one element. Empty for a type that doesn't say, such as `float`.
std::optional<int> bitsOf(std::string_view dtype);

} // namespace ks
