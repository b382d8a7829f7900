#pragma once

#include "models/base/shared_text.h"

#include <array>
#include <optional>

// What is measured of a case beside its time. A reader may give any; the library, the tables and JSON take
// them all.
namespace ks {

enum class Better : std::uint8_t { Lower, Higher };

constexpr std::string_view nameOf(Better better) {
    return better == Better::Lower ? "lower" : "higher";
}

struct Metric {
    SharedText name;
    SharedText unit; ///< Empty for a plain number.
    double value = 0;
    std::optional<Better> better;
    SharedText label; ///< What its tool shows it as, where that is not its name.

    /// A higher one means less time.
    bool isThroughput() const { return better == Better::Higher && value > 0; }
    friend bool operator==(const Metric&, const Metric&) = default;
};

/// A metric that the code knows by name.
struct Quantity {
    std::string_view name;
    std::string_view unit;
    std::optional<Better> better;
    std::string_view label; ///< Stands before its value in a sentence.
};

namespace quantities {
inline constexpr Quantity maxAbsoluteError{"max_absolute_error", "", Better::Lower, "largest absolute error"};
inline constexpr Quantity maxRelativeError{"max_relative_error", "", Better::Lower, "largest relative error"};
inline constexpr Quantity referenceTime{"reference_time", "ns", {}, "reference"};
inline constexpr Quantity smClock{"sm_clock", "MHz", {}, ""};
inline constexpr Quantity standardError{"standard_error", "ns", {}, "standard error"}; ///< Of the mean.
/// Of one launch, as its tool states or counts them.
inline constexpr Quantity bytes{"bytes", "B", {}, ""};
inline constexpr Quantity flops{"flops", "FLOP", {}, ""};

/// These describe how a case was checked and run, and have no columns in its table.
inline constexpr std::array circumstances{maxAbsoluteError, maxRelativeError, referenceTime, smClock,
                                          standardError};
} // namespace quantities

} // namespace ks
