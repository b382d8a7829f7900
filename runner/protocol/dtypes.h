#pragma once

#include "runner/protocol/value_format.h"

#include <string>
#include <string_view>

namespace ks::runner {

struct DType {
    std::string_view name; ///< As KernelIndex spells it.
    int code = 0;          ///< A ks_dtype.
    int elementBits = 0;   ///< Of what a shape counts, which may be two values.
    std::string_view cudaType;
    ValueFormat format;

    bool isInteger() const { return format.encoding >= Encoding::Signed; }
    /// The byte that, repeated, reads as NaN where the format has one.
    std::uint8_t poison() const { return format.small.hasNegativeZero ? 0xFF : 0x80; }
};

/// Null if the harness can't hold it.
const DType* dtypeNamed(std::string_view name);
std::string dtypeNames();

} // namespace ks::runner
