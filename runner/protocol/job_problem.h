#pragma once

#include "models/base/axes.h"
#include "models/base/problem.h"
#include "runner/protocol/fill_kind.h"

#include <array>

// A job folder's problem file: what is computed, on which cases, and how closely.
namespace ks::runner {

/// Raised when a folder could mislead an older harness. Every earlier format stays readable.
inline constexpr std::int64_t jobFormat = 1;
inline constexpr const char* problemFile = "problem.json";
inline constexpr const char* kernelFile = "kernel.cu";
inline constexpr const char* referenceFile = "reference.cu";

struct Tolerance {
    double atol = 0.01;
    double rtol = 0.01;
    double matchedRatio = 0.99;
    std::optional<double> maxError;
    bool allowNegativeInfinity = false; ///< Where the reference has it too.
    bool official = false;
};

/// A number, or arithmetic on the axes.
using Quantity = std::variant<double, std::string>;

struct FillForm {
    std::string_view name;
    std::array<std::string_view, 2> parameters; ///< Empty where it has fewer.
};

inline constexpr std::array<FillForm, 15> fillForms{{{"normal", {"mean", "deviation"}},
                                                     {"uniform", {"from", "below"}},
                                                     {"integers", {"from", "below"}},
                                                     {"constant", {"value"}},
                                                     {"sequence", {"from", "step"}},
                                                     {"offsets", {"total"}},
                                                     {"custom"},
                                                     {"weights"},
                                                     {"clamped", {"limit"}},
                                                     {"positive"},
                                                     {"cosine"},
                                                     {"sine"},
                                                     {"causal_mask"},
                                                     {"running_sum", {"from", "below"}},
                                                     {"softmax"}}};

struct Fill {
    FillKind kind = FillKind::Normal;
    std::array<Quantity, 2> parameters{0.0, 1.0};
};

struct Parameter {
    std::string name;
    std::string dtype;
    std::optional<std::vector<std::string>> shape; ///< Sizes or arithmetic on the axes. A scalar has none.
    bool columnMajor = false;
    std::optional<Fill> fill;    ///< Of an input tensor; the user is asked for a missing one.
    std::optional<double> value; ///< Of a scalar, in the cases that don't give their own.
};

struct ScalarValue {
    std::string name;
    double value = 0;
};

struct ProblemCase {
    std::optional<std::string> uuid;
    Axes axes;
    std::vector<ScalarValue> scalars;
    std::optional<Tolerance> tolerance;
};

struct JobProblem {
    std::string operation;
    std::optional<std::string> description;
    Axes constants;
    std::vector<DerivedAxis> derived;
    std::vector<Parameter> inputs;
    std::vector<Parameter> outputs;
    Tolerance tolerance;
    std::vector<std::string> nvccFlags;
    std::vector<ProblemCase> cases;
};

/// From UTF-8. What is merely left to fill in is no fault here: see openQuestions().
Result<JobProblem> parseProblem(std::string_view text, const std::string& file);
/// Laid out for editing.
std::string problemText(const JobProblem& problem);

} // namespace ks::runner
