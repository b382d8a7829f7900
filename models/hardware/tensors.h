#pragma once

#include "models/base/axes.h"
#include "models/base/shared_text.h"

namespace ks {

/// An argument of an operation, other than a scalar.
struct Tensor {
    std::string name;
    bool isOutput = false;
    std::string dtype;
    std::vector<std::string> shape; ///< Sizes, or arithmetic on axes.

    bool hasAxis(std::string_view axis) const;
    /// Empty if a size doesn't follow from the axes.
    std::optional<double> elements(std::span<const AxisValue> axes) const;
};

/// An operation's tensors as a small table of text, as a library stores them.
struct TensorList {
    SharedText text;

    static TensorList of(std::span<const Tensor> tensors);
    std::vector<Tensor> all() const;

    friend bool operator==(const TensorList&, const TensorList&) = default;
};

} // namespace ks
