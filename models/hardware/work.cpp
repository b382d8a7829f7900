#include "models/hardware/work.h"

#include "models/base/text.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::optional<int> elementBitsOf(const Tensor& tensor) {
    const auto bits = bitsOf(tensor.dtype);
    // Some definitions count a 4-bit tensor in pairs, and say so only in its axis.
    const bool inPairs =
        std::ranges::any_of(tensor.shape, [](const std::string& size) { return size.ends_with("_half"); });
    return bits == 4 && inPairs ? 8 : bits;
}

std::optional<double> amountOf(std::string_view expression, const Axes& axes) {
    const auto value = evaluateAxes(expression, axes);
    return value > 0 ? std::optional(static_cast<double>(*value)) : std::nullopt;
}

} // namespace

WorkModel::WorkModel(OperationForm operation, OwnFormulas own)
    : operation_(std::move(operation)), own_(std::move(own)),
      formula_(own_.flops ? FlopFormula{*own_.flops, "your formula"} : flopFormulaOf(operation_)),
      precision_(own_.precision ? own_.precision : productPrecisionOf(operation_)),
      littleArithmetic_(hasLittleArithmetic(operation_)) {
    std::ranges::transform(operation_.tensors, std::back_inserter(bits_), elementBitsOf);
}

Axes WorkModel::completed(Axes axes) const {
    return completedAxes(std::move(axes), operation_.constants, operation_.derived);
}

Axes WorkModel::variable(Axes axes) const {
    std::erase_if(axes, [this](const AxisValue& axis) {
        return valueOfAxis(operation_.constants, axis.name) ||
               std::ranges::count(operation_.derived, axis.name, &DerivedAxis::name) > 0;
    });
    return axes;
}

Result<double, NoFloor> WorkModel::bytesOf(const Axes& axes, std::string_view caseDtype) const {
    if (own_.bytes) {
        const auto bytes = amountOf(*own_.bytes, axes);
        return bytes ? Result<double, NoFloor>(*bytes) : NoFloor::UnknownSizes;
    }
    if (operation_.tensors.empty()) {
        return NoFloor::UnknownOperation;
    }
    const auto pages = valueOfAxis(axes, "num_pages");
    const auto indexed = valueOfAxis(axes, "num_kv_indices");
    double bytes = 0;
    for (std::size_t i = 0; i < bits_.size(); ++i) {
        const Tensor& tensor = operation_.tensors[i];
        const auto bits = bits_[i] ? bits_[i] : bitsOf(caseDtype);
        auto elements = tensor.elements(axes);
        if (!bits || !elements) {
            return NoFloor::UnknownSizes;
        }
        if (tensor.hasAxis("num_pages") && pages > 0) {
            if (!indexed) {
                return NoFloor::UnknownPages;
            }
            elements =
                *elements / static_cast<double>(*pages) * static_cast<double>(std::min(*indexed, *pages));
        }
        bytes += std::ceil(*elements * *bits / 8);
    }
    return bytes > 0 && std::isfinite(bytes) ? Result<double, NoFloor>(bytes) : NoFloor::UnknownSizes;
}

Result<Work, NoFloor> WorkModel::workOf(const Axes& axes, std::string_view caseDtype) const {
    const auto all = completed(axes);
    const auto bytes = bytesOf(all, caseDtype);
    if (!bytes) {
        return bytes.error();
    }
    return Work{.bytes = *bytes,
                .flops = formula_ ? amountOf(formula_->expression, all) : std::nullopt,
                .precision = precision_,
                .littleArithmetic = littleArithmetic_};
}

} // namespace ks
