#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct AxisValue {
    std::string name;
    std::int64_t value = 0;

    friend bool operator==(const AxisValue&, const AxisValue&) = default;
};

/// The axis values of one case.
using Axes = std::vector<AxisValue>;

struct DerivedAxis {
    std::string name;
    std::string expression;

    friend bool operator==(const DerivedAxis&, const DerivedAxis&) = default;
};

/// Letters, digits and `_ . -`
bool isAxisName(std::string_view name);
/// `k=1536, m=1024`
std::string describeAxes(std::span<const AxisValue> axes);
std::optional<std::int64_t> valueOfAxis(std::span<const AxisValue> axes, std::string_view name);

/// Whole-number arithmetic such as `(seq_len + 1) // 2`, where division rounds down. Empty if it is
/// malformed, names an axis that has no value, divides by zero or overflows.
std::optional<std::int64_t> evaluateAxes(std::string_view expression, std::span<const AxisValue> axes);
/// A case's axes, with an operation's constants and every derived axis that follows from them.
Axes completedAxes(Axes axes, std::span<const AxisValue> constants, std::span<const DerivedAxis> derived);

} // namespace ks
