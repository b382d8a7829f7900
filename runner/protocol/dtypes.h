#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace ks::runner {

/// A floating-point format of 16 bits or fewer.
struct SmallFloat {
    int mantissaBits = 0;
    int bias = 0;
    std::uint32_t largest = 0; ///< The magnitude of the largest finite value.
    bool hasInfinity = false;
    bool hasNegativeZero = true; ///< If not, that pattern is NaN.
};

struct DType {
    enum class Encoding { Float64, Float32, Small, PowerOfTwo, Signed, Unsigned };

    std::string_view name; ///< As KernelIndex spells it.
    int code = 0;          ///< A ks_dtype.
    Encoding encoding = Encoding::Float32;
    int elementBits = 0; ///< Of what a shape counts.
    int valueBits = 0;
    std::string_view cudaType;
    SmallFloat small;

    bool isInteger() const { return encoding == Encoding::Signed || encoding == Encoding::Unsigned; }
    /// The byte that, repeated, reads as NaN where the format has one.
    std::uint8_t poison() const { return small.hasNegativeZero ? 0xFF : 0x80; }

    double valueAt(const std::byte* data, std::size_t index) const;
    /// Rounds to the nearest value, and saturates.
    void setValue(std::byte* data, std::size_t index, double value) const;
};

/// Null if the harness can't hold it.
const DType* dtypeNamed(std::string_view name);
std::string dtypeNames();

} // namespace ks::runner
