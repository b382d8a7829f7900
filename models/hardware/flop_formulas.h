#pragma once

#include "models/hardware/precision.h"
#include "models/hardware/tensors.h"

// The operations whose arithmetic follows from their tensors. A formula never counts more than a direct
// kernel must do, as a floor rests on it.
namespace ks {

/// What is known of an operation without its reference.
struct OperationForm {
    std::string name;
    std::string family;
    std::vector<Tensor> tensors;
    Axes constants;
    std::vector<DerivedAxis> derived;
};

struct FlopFormula {
    std::string expression; ///< Arithmetic on axes.
    std::string_view kind;  ///< "matrix product"
};

std::optional<FlopFormula> flopFormulaOf(const OperationForm& operation);

/// That of its matrix products: as its name says, or else that of its narrowest floating-point input. Tensor
/// cores multiply fp32 inputs as tf32.
std::optional<Precision> productPrecisionOf(const OperationForm& operation);

/// Whether it does a few operations for each element, so that arithmetic can't limit it.
bool hasLittleArithmetic(const OperationForm& operation);

} // namespace ks
