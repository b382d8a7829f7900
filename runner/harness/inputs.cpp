#include "runner/harness/inputs.h"

#include "runner/harness/chunks.h"

#include <cmath>
#include <numbers>

namespace ks::runner {
namespace {

/// From 0 up to, but not including, 1.
double unit(std::uint64_t bits, int count) {
    const std::uint64_t range = std::uint64_t{1} << count;
    return static_cast<double>(bits & (range - 1)) / static_cast<double>(range);
}

double valueAt(const Tensor& tensor, std::uint64_t seed, std::size_t index) {
    const auto [first, second] = tensor.fillParameters;
    const std::uint64_t bits = seedFrom(seed, index);
    switch (tensor.fill) {
    case FillKind::Normal: // Box and Muller's transform.
        return first + second * std::sqrt(-2 * std::log(1 - unit(bits, 32))) *
                           std::cos(2 * std::numbers::pi * unit(bits >> 32U, 32));
    case FillKind::Uniform:
        return first + (second - first) * unit(bits, 53);
    case FillKind::Integers:
        return first + std::floor((second - first) * unit(bits, 53));
    case FillKind::Constant:
        return first;
    case FillKind::Sequence:
        return first + second * static_cast<double>(index);
    case FillKind::Offsets:
        return index == 0 ? 0
                          : std::floor(first * static_cast<double>(index) /
                                       static_cast<double>(tensor.values() - 1));
    case FillKind::Custom:
        break;
    }
    return 0;
}

} // namespace

// SplitMix64, whose values can be had in any order.
std::uint64_t seedFrom(std::uint64_t seed, std::uint64_t step) {
    std::uint64_t bits = seed + (step + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

Bytes generated(const Tensor& tensor, std::uint64_t seed) {
    Bytes bytes(tensor.bytes());
    forEachChunk(tensor.values(), [&](std::size_t first, std::size_t end) {
        for (auto index = first; index < end; ++index) {
            tensor.dtype->setValue(bytes.data(), index, valueAt(tensor, seed, index));
        }
    });
    return bytes;
}

} // namespace ks::runner
