#pragma once

#include "runner/protocol/fill_kind.h"
#include "runner/protocol/value_format.h"

// Generating an input, on the GPU. A seed gives the same values however many workers share the work.
namespace ks::runner {

/// Another seed for each `step`. This is SplitMix64, whose values can be had in any order.
KS_ANYWHERE inline std::uint64_t seedFrom(std::uint64_t seed, std::uint64_t step) {
    std::uint64_t word = seed + (step + 1) * 0x9E3779B97F4A7C15U;
    word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9U;
    word = (word ^ (word >> 27U)) * 0x94D049BB133111EBU;
    return word ^ (word >> 31U);
}

struct Filling {
    std::byte* data = nullptr;
    ValueFormat format;
    std::size_t values = 0;
    std::size_t rowLength = 1;
    FillKind kind = FillKind::Normal;
    double first = 0; ///< The fill's two parameters.
    double second = 1;
    std::uint64_t seed = 0;

    /// A worker takes whole rows where their values depend on each other. Else it takes pairs, so that no two
    /// workers share a byte of 4-bit values.
    KS_ANYWHERE void fillShare(std::size_t worker, std::size_t workers) const {
        const std::size_t length = kind == FillKind::RunningSum || kind == FillKind::Softmax ? rowLength : 2;
        for (std::size_t start = worker * length; start < values; start += workers * length) {
            const std::size_t end = start + length < values ? start + length : values;
            double sum = 0;
            for (std::size_t i = start; kind == FillKind::Softmax && i < end; ++i) {
                sum += valueAt(i);
            }
            for (std::size_t i = start; i < end; ++i) {
                const double value = valueAt(i);
                sum += kind == FillKind::RunningSum ? value : 0;
                format.setValue(data, i,
                                kind == FillKind::Softmax      ? value / sum
                                : kind == FillKind::RunningSum ? sum
                                                               : value);
            }
        }
    }

    /// From 0 up to, but not including, 1.
    KS_ANYWHERE static double unit(std::uint64_t word, int count) {
        const std::uint64_t range = std::uint64_t{1} << count;
        return static_cast<double>(word & (range - 1)) / static_cast<double>(range);
    }

    KS_ANYWHERE double valueAt(std::size_t index) const {
        constexpr double pi = 3.141592653589793;
        const std::uint64_t word = seedFrom(seed, index);
        switch (kind) {
        case FillKind::Uniform:
        case FillKind::RunningSum:
            return first + (second - first) * unit(word, 53);
        case FillKind::Integers:
            return first + floor((second - first) * unit(word, 53));
        case FillKind::Constant:
            return first;
        case FillKind::Sequence:
            return first + second * static_cast<double>(index);
        case FillKind::Offsets:
            return index == 0 ? 0
                              : floor(first * static_cast<double>(index) / static_cast<double>(values - 1));
        case FillKind::CausalMask:
            return index % rowLength > index / rowLength % rowLength ? -DBL_MAX : 0;
        case FillKind::Custom:
            return 0;
        default:
            break;
        }
        // Box and Muller's transform.
        const double normal = sqrt(-2 * log(1 - unit(word, 32))) * cos(2 * pi * unit(word >> 32U, 32));
        switch (kind) {
        case FillKind::Weights:
            return normal / sqrt(static_cast<double>(rowLength));
        case FillKind::Clamped:
            return clamped(normal, -first, first);
        case FillKind::Positive:
            return fabs(normal) + 0.1;
        case FillKind::Cosine:
            return cos(clamped(normal, -pi, pi));
        case FillKind::Sine:
            return sin(clamped(normal, -pi, pi));
        case FillKind::Softmax:
            return exp(normal);
        default:
            return first + second * normal;
        }
    }
};

} // namespace ks::runner
