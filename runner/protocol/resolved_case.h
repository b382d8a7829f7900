#pragma once

#include "runner/protocol/dtypes.h"
#include "runner/protocol/job_problem.h"

namespace ks::runner {

struct Tensor {
    std::string name;
    const DType* dtype = nullptr;
    std::vector<std::int64_t> shape;
    std::vector<std::int64_t> strides;
    std::int64_t elements = 1;
    FillKind fill = FillKind::Custom;
    std::array<double, 2> fillParameters{};

    std::size_t bytes() const { return static_cast<std::size_t>((elements * dtype->elementBits + 7) / 8); }
    std::size_t values() const {
        return static_cast<std::size_t>(elements * dtype->elementBits / dtype->format.width);
    }
};

struct Scalar {
    std::string name;
    const DType* dtype = nullptr;
    double value = 0;
};

/// One case with every size and value worked out.
struct ResolvedCase {
    Axes axes;
    std::vector<Tensor> inputs;
    std::vector<Tensor> outputs;
    std::vector<Scalar> scalars;
    Tolerance tolerance;

    /// What the native harness needs for it on the GPU, before any workspace: two copies of each tensor.
    std::int64_t deviceBytes() const;
};

/// Says that a case needs more memory than the GPU has, if it does.
std::optional<std::string> tooLargeFor(std::int64_t neededBytes, std::optional<std::int64_t> memoryBytes);

/// Or what the user must give first.
Result<ResolvedCase, std::vector<std::string>> resolveCase(const JobProblem& problem,
                                                           const ProblemCase& item);

/// What keeps the cases from running, each thing once.
std::vector<std::string> openQuestions(const JobProblem& problem);
/// The line that still returns or throws KS_NOT_WRITTEN.
std::optional<std::int64_t> unwrittenLine(std::string_view source);

/// Cases are numbered from 1. Reads `1,4-6`; an empty text means all.
Result<std::vector<std::int64_t>, std::string> parseCaseNumbers(std::string_view text, std::int64_t count);
std::string caseNumbersText(const std::vector<std::int64_t>& numbers);

} // namespace ks::runner
