#pragma once

#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

// nvcc compiles what has this mark for the GPU too, so it uses only C's library.
#ifdef __CUDACC__
#define KS_ANYWHERE __host__ __device__
#else
#define KS_ANYWHERE
#endif

// How a tensor's values are stored.
namespace ks::runner {

enum class Encoding { Float64, Float32, Small, PowerOfTwo, Signed, Unsigned, Flag };

/// A floating-point format of 16 bits or fewer.
struct SmallFloat {
    int mantissaBits = 0;
    int bias = 0;
    std::uint32_t largest = 0; ///< The magnitude of the largest finite value.
    bool hasInfinity = false;
    bool hasNegativeZero = true; ///< If not, that pattern is NaN.
};

namespace bits {

inline constexpr int doubleMantissa = 52;
inline constexpr int doubleBias = 1023;

template <class To, class From>
KS_ANYWHERE To as(From value) {
    static_assert(sizeof(To) == sizeof(From));
    To result{};
    memcpy(&result, &value, sizeof result);
    return result;
}

template <class Word>
KS_ANYWHERE Word wordAt(const std::byte* data, std::size_t index) {
    Word word = 0;
    memcpy(&word, data + index * sizeof word, sizeof word);
    return word;
}

template <class Word>
KS_ANYWHERE void setWord(std::byte* data, std::size_t index, std::uint64_t value) {
    const auto word = static_cast<Word>(value);
    memcpy(data + index * sizeof word, &word, sizeof word);
}

KS_ANYWHERE inline std::uint64_t at(const std::byte* data, std::size_t index, int width) {
    switch (width) {
    case 4:
        return (std::uint64_t{wordAt<std::uint8_t>(data, index / 2)} >> (index % 2 * 4)) & 0xFU;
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

KS_ANYWHERE inline void set(std::byte* data, std::size_t index, int width, std::uint64_t value) {
    switch (width) {
    case 4:
        return setWord<std::uint8_t>(data, index / 2,
                                     index % 2 == 0 ? at(data, index + 1, 4) << 4U | value
                                                    : at(data, index - 1, 4) | value << 4U);
    case 8:
        return setWord<std::uint8_t>(data, index, value);
    case 16:
        return setWord<std::uint16_t>(data, index, value);
    case 32:
        return setWord<std::uint32_t>(data, index, value);
    default:
        return setWord<std::uint64_t>(data, index, value);
    }
}

/// What turns a double's exponent into the format's.
KS_ANYWHERE inline std::uint64_t rebias(const SmallFloat& format) {
    return static_cast<std::uint64_t>(doubleBias - format.bias) << doubleMantissa;
}

KS_ANYWHERE inline double decoded(const SmallFloat& format, std::uint64_t word, int width) {
    const std::uint64_t sign = std::uint64_t{1} << (width - 1);
    const std::uint64_t magnitude = word & (sign - 1);
    double value = 0;
    if (magnitude > format.largest || (word == sign && !format.hasNegativeZero)) {
        value = format.hasInfinity && magnitude == format.largest + 1 ? HUGE_VAL : static_cast<double>(NAN);
    } else if (magnitude >> format.mantissaBits == 0) {
        value = ldexp(static_cast<double>(magnitude), 1 - format.bias - format.mantissaBits);
    } else {
        value = as<double>((magnitude << (doubleMantissa - format.mantissaBits)) + rebias(format));
    }
    return (word & sign) != 0 ? -value : value;
}

KS_ANYWHERE inline std::uint64_t encoded(const SmallFloat& format, double value, int width) {
    auto magnitude = as<std::uint64_t>(fabs(value));
    if (magnitude < rebias(format) + (std::uint64_t{1} << doubleMantissa)) {
        magnitude =
            static_cast<std::uint64_t>(nearbyint(ldexp(fabs(value), format.bias - 1 + format.mantissaBits)));
    } else {
        const int dropped = doubleMantissa - format.mantissaBits;
        magnitude -= rebias(format);
        // Ties go to the even neighbour.
        magnitude =
            (magnitude + (std::uint64_t{1} << (dropped - 1)) - 1 + (magnitude >> dropped & 1U)) >> dropped;
    }
    const bool negative = as<std::uint64_t>(value) >> 63U != 0 && (magnitude != 0 || format.hasNegativeZero);
    return (magnitude < format.largest ? magnitude : format.largest) |
           (negative ? std::uint64_t{1} << (width - 1) : 0);
}

} // namespace bits

KS_ANYWHERE inline double clamped(double value, double lowest, double highest) {
    return fmin(fmax(value, lowest), highest);
}

struct ValueFormat {
    Encoding encoding = Encoding::Float32;
    int width = 32; ///< In bits.
    SmallFloat small;

    KS_ANYWHERE double valueAt(const std::byte* data, std::size_t index) const {
        const std::uint64_t word = bits::at(data, index, width);
        switch (encoding) {
        case Encoding::Float64:
            return bits::as<double>(word);
        case Encoding::Float32:
            return static_cast<double>(bits::as<float>(static_cast<std::uint32_t>(word)));
        case Encoding::Small:
            return bits::decoded(small, word, width);
        case Encoding::PowerOfTwo:
            return word == 0xFF ? static_cast<double>(NAN) : ldexp(1.0, static_cast<int>(word) - 127);
        case Encoding::Signed:
            return static_cast<double>(static_cast<std::int64_t>(word << (64 - width)) >> (64 - width));
        default:
            return static_cast<double>(word);
        }
    }

    /// Rounds to the nearest value, and saturates.
    KS_ANYWHERE void setValue(std::byte* data, std::size_t index, double value) const {
        bits::set(data, index, width, wordFor(value));
    }

    KS_ANYWHERE std::uint64_t wordFor(double value) const {
        const auto whole = [](double number, double lowest, double highest) {
            return static_cast<std::uint64_t>(llround(clamped(number, lowest, highest)));
        };
        const double limit = ldexp(1.0, width < 64 ? width - 1 : 62);
        switch (encoding) {
        case Encoding::Float64:
            return bits::as<std::uint64_t>(value);
        case Encoding::Float32:
            return bits::as<std::uint32_t>(
                static_cast<float>(clamped(value, -double{FLT_MAX}, double{FLT_MAX})));
        case Encoding::Small:
            return bits::encoded(small, value, width);
        case Encoding::PowerOfTwo:
            return whole(log2(fabs(value)) + 127, 0, 254);
        case Encoding::Signed:
            return whole(value, -limit, limit - 1);
        default:
            return whole(value, 0, encoding == Encoding::Flag ? 1 : 255);
        }
    }
};

} // namespace ks::runner
