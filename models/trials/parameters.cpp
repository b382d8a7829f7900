#include "models/trials/parameters.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/base/wire.h"

#include <algorithm>

namespace ks {
namespace {

/// Protobuf field numbers, which libraries hold: never change one. Each field follows the one that it belongs
/// to.
enum class Tag : std::uint32_t { Case = 1, Name = 2, Integer = 3, Real = 4, Flag = 5, Text = 6 };

void pack(wire::Writer& out, const Parameter& parameter) {
    out.text(Tag::Name, parameter.name);
    if (const auto* integer = std::get_if<std::int64_t>(&parameter.value)) {
        out.zigzag(Tag::Integer, *integer);
    } else if (const auto* real = std::get_if<double>(&parameter.value)) {
        out.real(Tag::Real, *real);
    } else if (const auto* flag = std::get_if<bool>(&parameter.value)) {
        out.integer(Tag::Flag, *flag ? 1 : 0);
    } else {
        out.text(Tag::Text, std::get<std::string>(parameter.value));
    }
}

} // namespace

std::optional<std::int64_t> Parameter::wholeNumber() const {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return parseInteger(*text);
    }
    const auto* integer = std::get_if<std::int64_t>(&value);
    return integer != nullptr ? std::optional(*integer) : std::nullopt;
}

std::string Parameter::valueText() const {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        return std::to_string(*integer);
    }
    if (const auto* real = std::get_if<double>(&value)) {
        return canonicalNumber(*real);
    }
    const auto* flag = std::get_if<bool>(&value);
    return flag == nullptr ? std::get<std::string>(value) : *flag ? "true" : "false";
}

const Parameter* parameterNamed(const Parameters& parameters, std::string_view name) {
    const auto found =
        std::ranges::find(parameters, lowered(name), [](const Parameter& one) { return lowered(one.name); });
    return found != parameters.end() ? &*found : nullptr;
}

Axes axesAmong(const Parameters& parameters) {
    Axes axes;
    for (const auto& parameter : parameters) {
        if (const auto number = parameter.wholeNumber()) {
            axes.push_back({lowered(parameter.name), *number});
        }
    }
    return axes;
}

Parameters parametersOf(const Axes& axes) {
    Parameters parameters;
    parameters.reserve(axes.size());
    for (const auto& axis : axes) {
        parameters.push_back({axis.name, axis.value});
    }
    return parameters;
}

std::string describeParameters(const Parameters& parameters) {
    std::string text;
    for (const auto& parameter : parameters) {
        text.append(text.empty() ? "" : ", ")
            .append(parameter.name)
            .append("=")
            .append(parameter.valueText());
    }
    return text;
}

std::string identityOf(const Parameters& parameters) {
    std::vector<std::string> terms;
    terms.reserve(parameters.size());
    for (const auto& parameter : parameters) {
        terms.push_back(lowered(parameter.name) + '=' + canonicalString(parameter.valueText()));
    }
    std::ranges::sort(terms);
    return joined(terms, ",");
}

PackedParameters PackedParameters::of(std::span<const Parameters* const> cases) {
    std::string bytes;
    wire::Writer out(bytes);
    for (const Parameters* parameters : cases) {
        out.integer(Tag::Case, 1);
        for (const auto& parameter : *parameters) {
            pack(out, parameter);
        }
    }
    return PackedParameters(SharedText(bytes));
}

std::vector<Parameters> PackedParameters::unpacked() const {
    std::vector<Parameters> cases;
    const auto lastCase = [&]() -> Parameters& { return cases.at(cases.size() - 1); };
    const auto lastValue = [&]() -> ParameterValue& { return lastCase().at(lastCase().size() - 1).value; };
    try {
        for (wire::Reader in(bytes()); in.next();) {
            switch (in.key()) {
            case wire::keyOf(Tag::Case, wire::Type::Varint):
                cases.emplace_back();
                break;
            case wire::keyOf(Tag::Name, wire::Type::Bytes):
                lastCase().push_back({in.text()});
                break;
            case wire::keyOf(Tag::Integer, wire::Type::Varint):
                lastValue() = in.zigzag();
                break;
            case wire::keyOf(Tag::Real, wire::Type::Fixed64):
                lastValue() = in.real();
                break;
            case wire::keyOf(Tag::Flag, wire::Type::Varint):
                lastValue() = in.integer() != 0;
                break;
            case wire::keyOf(Tag::Text, wire::Type::Bytes):
                lastValue() = in.text();
                break;
            default:
                return {};
            }
        }
    } catch (const wire::Damaged&) {
        return {};
    } catch (const std::out_of_range&) {
        return {};
    }
    return cases;
}

} // namespace ks
