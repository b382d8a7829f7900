#include "models/base/axes.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {
namespace {

using Number = std::optional<std::int64_t>;

Number applied(char sign, Number left, Number right) {
    std::int64_t result = 0;
    if (!left || !right) {
        return std::nullopt;
    }
    if (sign == '/' || sign == '%') {
        if (*right <= 0) {
            return std::nullopt;
        }
        const std::int64_t remainder = *left % *right;
        return sign == '/' ? *left / *right - (remainder < 0 ? 1 : 0)
                           : remainder + (remainder < 0 ? *right : 0);
    }
    const bool overflowed = sign == '+'   ? __builtin_add_overflow(*left, *right, &result)
                            : sign == '-' ? __builtin_sub_overflow(*left, *right, &result)
                                          : __builtin_mul_overflow(*left, *right, &result);
    return overflowed ? std::nullopt : Number(result);
}

class Evaluator {
public:
    Evaluator(std::string_view text, std::span<const AxisValue> axes) : rest_(text), axes_(axes) {}

    Number whole() {
        const Number value = sum();
        return trimmed(rest_).empty() ? value : std::nullopt;
    }

private:
    std::optional<char> take(std::string_view signs) {
        rest_ = trimmedStart(rest_);
        if (rest_.empty() || !contains(signs, rest_.substr(0, 1))) {
            return std::nullopt;
        }
        const char sign = rest_.front();
        rest_.remove_prefix(rest_.starts_with("//") ? 2 : 1);
        return sign;
    }

    Number sum() {
        Number value = product();
        while (const auto sign = take("+-")) {
            value = applied(*sign, value, product());
        }
        return value;
    }

    Number product() {
        Number value = factor();
        while (const auto sign = take("*/%")) {
            value = applied(*sign, value, factor());
        }
        return value;
    }

    Number factor() {
        if (take("-")) {
            return applied('-', 0, factor());
        }
        if (take("(")) {
            const Number value = sum();
            return take(")") ? value : std::nullopt;
        }
        const auto word = rest_.substr(0, rest_.find_first_of("+-*/%() "));
        rest_.remove_prefix(word.size());
        const Number number = parseInteger(word);
        return number ? number : valueOfAxis(axes_, word);
    }

    std::string_view rest_;
    std::span<const AxisValue> axes_;
};

} // namespace

bool isAxisName(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](char c) {
        return isLowerLetter(c) || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '.' || c == '-';
    });
}

std::string describeAxes(std::span<const AxisValue> axes) {
    std::string text;
    for (const auto& axis : axes) {
        text.append(text.empty() ? "" : ", ")
            .append(axis.name)
            .append("=")
            .append(std::to_string(axis.value));
    }
    return text;
}

std::optional<std::int64_t> valueOfAxis(std::span<const AxisValue> axes, std::string_view name) {
    const auto found = std::ranges::find(axes, name, &AxisValue::name);
    return found != axes.end() ? Number(found->value) : std::nullopt;
}

std::optional<std::int64_t> evaluateAxes(std::string_view expression, std::span<const AxisValue> axes) {
    constexpr std::size_t longest = 1000; // Bounds the recursion.
    return expression.size() <= longest ? Evaluator(expression, axes).whole() : std::nullopt;
}

Axes completedAxes(Axes axes, std::span<const AxisValue> constants, std::span<const DerivedAxis> derived) {
    for (const auto& constant : constants) {
        if (!valueOfAxis(axes, constant.name)) {
            axes.push_back(constant);
        }
    }
    // One derived axis may use another that is listed after it.
    for (bool grew = true; grew;) {
        grew = false;
        for (const auto& axis : derived) {
            const auto value =
                valueOfAxis(axes, axis.name) ? std::nullopt : evaluateAxes(axis.expression, axes);
            if (value) {
                axes.push_back({axis.name, *value});
                grew = true;
            }
        }
    }
    return axes;
}

} // namespace ks
