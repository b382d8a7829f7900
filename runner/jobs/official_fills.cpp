#include "runner/jobs/official_fills.h"

#include "models/base/text.h"
#include "runner/protocol/dtypes.h"

#include <algorithm>

namespace ks::runner {
namespace {

using enum FillKind;

// Each of these takes a list with `|` between its parts.

bool isOneOf(std::string_view name, std::string_view names) {
    return std::ranges::count(split(names, "|"), name) > 0;
}

bool endsWithOneOf(std::string_view name, std::string_view ends) {
    return std::ranges::any_of(split(ends, "|"),
                               [name](std::string_view end) { return name.ends_with(end); });
}

bool hasOneOf(std::string_view text, std::string_view parts) {
    return std::ranges::any_of(split(parts, "|"),
                               [text](std::string_view part) { return contains(text, part); });
}

std::string_view unnumbered(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

bool isOfANorm(std::string_view name, std::string_view end) {
    return name.ends_with(end) && unnumbered(name.substr(0, name.size() - end.size())).ends_with("norm");
}

/// For floats of 16 bits or more. The first rule that fits holds.
Fill fillByName(std::string_view name, const std::string& description,
                const std::vector<std::string>& shape) {
    const bool isSquare = shape.size() >= 2 && shape.back() == shape[shape.size() - 2];
    if (isOfANorm(name, "_weight") || isOfANorm(name, "_bias")) {
        return {Constant, {name.ends_with("_weight") ? 1.0 : 0.0}};
    }
    if (isSquare && (isOneOf(name, "attention_mask|causal_mask") ||
                     (contains(description, "attention mask") && contains(description, "causal")))) {
        return {CausalMask};
    }
    if (isOneOf(name, "x_mask|text_mask|aspect_ratio_mask|drop_mask|attention_mask") ||
        (name.ends_with("_mask") &&
         hasOneOf(description, "binary|{0, 1}|0 or 1|1.0 for valid|0.0 for masked"))) {
        return {Integers, {0.0, 2.0}};
    }
    if (isOneOf(name, "cos|cos_cached|rope_cos|sin|sin_cached|rope_sin")) {
        return {contains(name, "cos") ? Cosine : Sine};
    }
    if (isOneOf(unnumbered(name), "rstd|std|variance|var") ||
        endsWithOneOf(unnumbered(name), "_rstd|_std|_var") || name.ends_with("_variance")) {
        return {Positive};
    }
    if (name == "A_cumsum") {
        return {RunningSum, {-0.1, 0.0}};
    }
    if (isOneOf(name, "A|A_log|g")) {
        return {Uniform, {name == "A" ? -1.0 : -5.0, name == "A" ? -0.001 : name == "g" ? 0.0 : -1.0}};
    }
    if (isOneOf(name, "attn_weights|attention_weights|routing_weights") ||
        (contains(description, "softmax") && contains(description, "output"))) {
        return {Softmax};
    }
    const bool isWeight = unnumbered(name) == "weight" ||
                          endsWithOneOf(unnumbered(name), "_weight|_weights|_proj|_projs|_weight_matrix");
    return {shape.size() >= 2 && isWeight ? Weights : Normal};
}

} // namespace

std::optional<Fill> officialFill(const Parameter& input, std::string_view name,
                                 std::string_view description) {
    const DType* dtype = dtypeNamed(input.dtype);
    if (dtype == nullptr || !input.shape) {
        return std::nullopt;
    }
    const int width = dtype->format.width;
    switch (dtype->format.encoding) {
    case Encoding::Flag:
        return Fill{Integers, {0.0, 2.0}};
    case Encoding::Signed:
        return Fill{Integers, {width == 8 ? -128.0 : -1024.0, width == 8 ? 128.0 : 1024.0}};
    case Encoding::Unsigned:
    case Encoding::PowerOfTwo:
        return std::nullopt;
    default:
        return width == 8  ? Fill{Clamped, {2.0}}
               : width < 8 ? Fill()
                           : fillByName(name, lowered(description), *input.shape);
    }
}

} // namespace ks::runner
