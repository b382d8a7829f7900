#include "models/hardware/flop_formulas.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

/// An operation, arranged for telling its kind.
class Clues {
public:
    explicit Clues(const OperationForm& operation)
        : family(operation.family), name_(lowered(operation.name)) {
        std::ranges::replace_if(
            name_, [](char c) { return !isDigit(c) && !isLowerLetter(c); }, ' ');
        for (const auto& tensor : operation.tensors) {
            (tensor.isOutput ? outputs : inputs).push_back(&tensor);
        }
    }

    std::vector<std::string_view> words() const { return split(name_, " "); }
    /// Whether its name has any of these words.
    bool says(std::string_view any) const {
        return std::ranges::any_of(
            split(any, " "), [this](std::string_view word) { return std::ranges::count(words(), word) > 0; });
    }
    /// Whether each of these is a size of some input.
    bool hasAxes(std::string_view all) const {
        return std::ranges::all_of(split(all, " "), [this](std::string_view axis) {
            return std::ranges::any_of(inputs, [axis](const Tensor* input) { return input->hasAxis(axis); });
        });
    }
    bool hasInput(std::string_view name) const { return std::ranges::count(inputs, name, &Tensor::name) > 0; }

    std::string_view family;
    std::vector<const Tensor*> inputs;
    std::vector<const Tensor*> outputs;

private:
    std::string name_;
};

std::string productOf(std::span<const std::string> sizes) {
    std::vector<std::string> factors;
    for (const auto& size : sizes) {
        factors.push_back(size == "1"                                ? ""
                          : isAxisName(size) && !contains(size, "-") ? size
                                                                     : '(' + size + ')');
    }
    return factors.empty() || joined(factors).empty() ? "1" : joined(factors, " * ");
}

/// Over the axes m, n and k, whatever scales and packing its tensors have.
std::optional<FlopFormula> gemm(const Clues& clues) {
    const bool isGemv = clues.family == "gemv";
    // A packed operand has k_half in k's place.
    if ((clues.family != "gemm" && !isGemv) || !clues.hasAxes(isGemv ? "m" : "m n") ||
        (!clues.hasAxes("k") && !clues.hasAxes("k_half"))) {
        return std::nullopt;
    }
    // Half of a 2:4 sparse operand is zeros, which are not multiplied.
    return FlopFormula{joined({clues.says("sparse")   ? ""
                               : clues.hasInput("b2") ? "4"
                                                      : "2",
                               clues.hasAxes("l") ? "l" : "", clues.hasAxes("b") ? "b" : "",
                               clues.hasAxes("batch") ? "batch" : "", "m", isGemv ? "" : "n", "k"},
                              " * "),
                       "matrix product"};
}

/// Two operands, summed over the last axis of the first.
std::optional<FlopFormula> plainProduct(const Clues& clues) {
    if (!clues.says("gemm matmul bmm projection linear") || clues.says("diagonal triangular") ||
        clues.inputs.size() != 2 || clues.outputs.size() != 1) {
        return std::nullopt;
    }
    const auto inner = std::span(clues.inputs[0]->shape).last(1);
    if (clues.inputs[1]->shape.size() < 2 || !clues.inputs[1]->hasAxis(inner.front())) {
        return std::nullopt;
    }
    return FlopFormula{fmt::format("2 * {} * {}", productOf(clues.outputs[0]->shape), productOf(inner)),
                       "matrix product"};
}

/// An input, a filter for each output channel, and perhaps a bias.
std::optional<FlopFormula> convolution(const Clues& clues) {
    const auto& inputs = clues.inputs;
    if (!clues.says("conv conv1d conv2d conv3d convolution") || clues.says("transposed transpose") ||
        inputs.size() < 2 || inputs.size() > 3 || (inputs.size() == 3 && inputs[2]->shape.size() != 1) ||
        clues.outputs.size() != 1) {
        return std::nullopt;
    }
    const auto& filters = inputs[1]->shape;
    const auto& output = clues.outputs[0]->shape;
    if (output.size() < 3 || filters.size() < 2 || filters.front() != output[1]) {
        return std::nullopt;
    }
    return FlopFormula{
        fmt::format("2 * {} * {}", productOf(output), productOf(std::span(filters).subspan(1))),
        "direct convolution"};
}

/// Queries, keys and values as [batch, heads, sequence, head size], and nothing else.
std::optional<FlopFormula> denseAttention(const Clues& clues) {
    const auto isCalled = [&](std::size_t place, std::string_view name) {
        const Tensor& input = *clues.inputs[place];
        return input.shape.size() == 4 && (input.name == name || input.name == name.substr(0, 1));
    };
    if (!clues.says("attention sdpa") || clues.says("window sliding sparse linear local") ||
        clues.inputs.size() != 3 || !isCalled(0, "query") || !isCalled(1, "key") || !isCalled(2, "value")) {
        return std::nullopt;
    }
    // Some put the sequence before the heads.
    const auto& keys = clues.inputs[1]->shape;
    const bool headsFirst = contains(keys[1], "head") || keys[1] == "h";
    if (!headsFirst && !contains(keys[2], "head") && keys[2] != "h") {
        return std::nullopt;
    }
    const auto& queries = clues.inputs[0]->shape;
    return FlopFormula{fmt::format("{}{} * {} * ({} + {})", clues.says("causal") ? "" : "2 * ",
                                   productOf(std::span(queries).first(3)),
                                   productOf(std::span(keys).subspan(headsFirst ? 2 : 1, 1)), queries[3],
                                   clues.inputs[2]->shape[3]),
                       "attention"};
}

/// In FlashInfer's axes. A case doesn't say how long each sequence is, so these count the least that it can
/// be.
std::optional<FlopFormula> servedAttention(const Clues& clues) {
    const std::string_view widths = clues.hasAxes("head_dim") ? "2 * head_dim"
                                    : clues.hasAxes("head_dim_ckv head_dim_kpe")
                                        ? "(2 * head_dim_ckv + head_dim_kpe)"
                                    : clues.hasAxes("qk_dim vo_dim") ? "(qk_dim + vo_dim)"
                                                                     : "";
    if (widths.empty() || !clues.hasAxes("num_qo_heads len_indptr")) {
        return std::nullopt;
    }
    if (clues.says("decode") && clues.hasAxes("batch_size page_size num_kv_indices")) {
        return FlopFormula{
            fmt::format("2 * num_qo_heads * {} * ((num_kv_indices - batch_size) * page_size + batch_size)",
                        widths),
            "attention, with one token in each last page"};
    }
    if (clues.says("ragged") && clues.hasAxes("total_q total_kv")) {
        return FlopFormula{
            fmt::format("num_qo_heads * {} * total_q * (total_q // (len_indptr - 1) + 1)", widths),
            "causal attention, over sequences of equal length"};
    }
    return std::nullopt;
}

} // namespace

std::optional<FlopFormula> flopFormulaOf(const OperationForm& operation) {
    const Clues clues(operation);
    for (const auto recognise : {gemm, plainProduct, convolution, denseAttention, servedAttention}) {
        if (auto formula = clues.says("backward bwd") ? std::nullopt : recognise(clues)) {
            return formula;
        }
    }
    return std::nullopt;
}

std::optional<Precision> productPrecisionOf(const OperationForm& operation) {
    const Clues clues(operation);
    // Operands of two widths are multiplied at the rate of the wider.
    std::optional<Precision> named;
    for (const auto word : clues.words()) {
        named = std::max(named, precisionOf(word));
    }
    std::optional<Precision> narrowest;
    bool hasBytes = false;
    for (const Tensor* input : clues.inputs) {
        const auto precision = precisionOf(input->dtype);
        narrowest = precision && (!narrowest || precision < narrowest) ? precision : narrowest;
        hasBytes = hasBytes || input->dtype.ends_with("int8");
    }
    // Integer units have peaks of their own, which we don't know.
    const auto precision = named ? named : hasBytes ? std::nullopt : narrowest;
    return precision == Precision::Fp32 ? Precision::Tf32 : precision;
}

bool hasLittleArithmetic(const OperationForm& operation) {
    constexpr auto families = std::to_array<std::string_view>(
        {"elementwise", "reduction", "scan", "histogram", "rmsnorm", "layernorm"});
    const Clues clues(operation);
    // FlashInfer's norms have the family of all that normalises, and their width in their names.
    const auto name = lowered(operation.name);
    return std::ranges::count(families, clues.family) > 0 || contains(name, "rmsnorm_h");
}

} // namespace ks
