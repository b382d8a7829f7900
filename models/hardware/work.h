#pragma once

#include "models/base/problem.h"
#include "models/hardware/flop_formulas.h"
#include "models/hardware/own_formulas.h"

namespace ks {

enum class WorkBasis : std::uint8_t {
    Estimated, ///< From the operation's tensors, or from a formula.
    Stated,    ///< By the tool that timed it.
    Measured,  ///< By a profiler's counters.
};

constexpr std::string_view nameOf(WorkBasis basis) {
    constexpr std::array names{"estimated", "stated", "measured"};
    return names[static_cast<std::size_t>(basis)];
}

/// What one call of a kernel moves and computes.
struct Work {
    double bytes = 0;
    std::optional<double> flops;
    std::optional<Precision> precision;
    WorkBasis basis = WorkBasis::Estimated;
    bool littleArithmetic = false;
};

/// Why a case has no floor.
enum class NoFloor : std::uint8_t {
    UnknownOperation,
    UnknownSizes,
    UnknownPages, ///< It reads part of a paged cache, and doesn't say how much.
    OtherPass,    ///< The tensors are those of the forward pass.
    NoCounters,   ///< A profile has none of the bytes that it moved.
    NoGpu,
    UnknownGpu,
    BeatenByRun,
    BeatenByItself,
    BeatenFromCache, ///< By itself, and its bytes fit in the GPU's cache.
};

/// Works out the bytes and FLOPs of an operation's cases.
class WorkModel {
public:
    WorkModel(OperationForm operation, OwnFormulas own);

    const OperationForm& operation() const { return operation_; }
    const OwnFormulas& own() const { return own_; }
    /// The user's, or else the one that we know.
    const std::optional<FlopFormula>& formula() const { return formula_; }
    std::optional<Precision> precision() const { return precision_; }

    /// With the operation's constant and derived axes.
    Axes completed(Axes axes) const;
    /// Without them.
    Axes variable(Axes axes) const;
    /// `caseDtype` is for the tensors whose type the operation leaves to its cases.
    Result<Work, NoFloor> workOf(const Axes& axes, std::string_view caseDtype = {}) const;

private:
    Result<double, NoFloor> bytesOf(const Axes& axes, std::string_view caseDtype) const;

    OperationForm operation_;
    OwnFormulas own_;
    std::vector<std::optional<int>> bits_; ///< Of an element of each tensor.
    std::optional<FlopFormula> formula_;
    std::optional<Precision> precision_;
    bool littleArithmetic_;
};

} // namespace ks
