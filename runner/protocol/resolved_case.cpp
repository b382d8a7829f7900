#include "runner/protocol/resolved_case.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ks::runner {
namespace {

constexpr std::int64_t maxElements = std::int64_t{1} << 40U;

class Resolver {
public:
    Resolver(const JobProblem& problem, const ProblemCase& item)
        : item_(item), axes_(completedAxes(item.axes, problem.constants, problem.derived)) {}

    const Axes& axes() const { return axes_; }
    const std::vector<std::string>& questions() const { return questions_; }

    Tensor tensor(const Parameter& parameter, bool isInput) {
        Tensor result{.name = parameter.name, .dtype = dtypeOf(parameter)};
        for (const auto& size : *parameter.shape) {
            result.shape.push_back(evaluated(size));
        }
        result.strides.resize(result.shape.size());
        for (std::size_t i = 0; i < result.shape.size(); ++i) {
            const std::size_t axis = parameter.columnMajor ? i : result.shape.size() - 1 - i;
            result.strides[axis] = result.elements;
            if (result.shape[axis] < 0 ||
                __builtin_mul_overflow(result.elements, result.shape[axis], &result.elements) ||
                result.elements > maxElements) {
                ask("correct the shape of {}, which is negative or too large where {}",
                    excerpt(parameter.name), describeAxes(item_.axes));
                break;
            }
        }
        if (isInput) {
            resolveFill(parameter, result);
        }
        return result;
    }

    Scalar scalar(const Parameter& parameter) {
        const auto own = std::ranges::find(item_.scalars, parameter.name, &ScalarValue::name);
        const auto value = own != item_.scalars.end() ? own->value : parameter.value;
        if (!value) {
            ask("give the scalar {} a value", excerpt(parameter.name));
        }
        return {parameter.name, dtypeOf(parameter), value.value_or(0)};
    }

private:
    template <class... Arguments>
    void ask(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        questions_.push_back(fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    const DType* dtypeOf(const Parameter& parameter) {
        const DType* dtype = dtypeNamed(parameter.dtype);
        if (dtype == nullptr) {
            ask("replace the dtype {} by one of {}", excerpt(parameter.dtype), dtypeNames());
        }
        return dtype;
    }

    std::int64_t evaluated(const std::string& expression) {
        const auto value = evaluateAxes(loweredAscii(expression), axes_);
        if (!value) {
            ask("give every case the axes that {} needs", excerpt(expression));
        }
        return value.value_or(1);
    }

    void resolveFill(const Parameter& parameter, Tensor& tensor) {
        if (!parameter.fill) {
            ask("say how to fill {}: arbitrary values may not be valid for it", excerpt(parameter.name));
            return;
        }
        tensor.fill = parameter.fill->kind;
        std::ranges::transform(
            parameter.fill->parameters, tensor.fillParameters.begin(), [&](const Quantity& quantity) {
                const auto* number = std::get_if<double>(&quantity);
                return number != nullptr ? *number
                                         : static_cast<double>(evaluated(std::get<std::string>(quantity)));
            });
        const bool goesByRows = tensor.fill == FillKind::Weights || tensor.fill >= FillKind::CausalMask;
        if (goesByRows &&
            (parameter.columnMajor || (tensor.dtype != nullptr && tensor.dtype->format.width < 8))) {
            ask("choose another fill for {}: this one needs rows of whole bytes, in row_major",
                excerpt(parameter.name));
        }
        const bool isRange = tensor.fill == FillKind::Uniform || tensor.fill == FillKind::Integers;
        if (isRange && tensor.elements > 0 && tensor.fillParameters[0] >= tensor.fillParameters[1]) {
            ask(R"(make "from" less than "below" in the fill of {})", excerpt(parameter.name));
        }
    }

    const ProblemCase& item_;
    Axes axes_;
    std::vector<std::string> questions_;
};

} // namespace

std::int64_t ResolvedCase::deviceBytes() const {
    std::size_t bytes = 0;
    for (const auto* list : {&inputs, &outputs}) {
        for (const auto& tensor : *list) {
            bytes += 2 * tensor.bytes();
        }
    }
    return static_cast<std::int64_t>(bytes);
}

std::optional<std::string> tooLargeFor(std::int64_t neededBytes, std::optional<std::int64_t> memoryBytes) {
    const auto gibibytes = [](std::int64_t bytes) { return static_cast<double>(bytes) / (1U << 30U); };
    return memoryBytes && neededBytes > *memoryBytes
               ? std::optional(
                     fmt::format("needs {:.1f} GiB for two copies of its tensors, and the GPU has {:.1f}",
                                 gibibytes(neededBytes), gibibytes(*memoryBytes)))
               : std::nullopt;
}

Result<ResolvedCase, std::vector<std::string>> resolveCase(const JobProblem& problem,
                                                           const ProblemCase& item) {
    Resolver resolver(problem, item);
    ResolvedCase resolved{.axes = resolver.axes(), .tolerance = item.tolerance.value_or(problem.tolerance)};
    for (const auto& input : problem.inputs) {
        if (input.shape) {
            resolved.inputs.push_back(resolver.tensor(input, true));
        } else {
            resolved.scalars.push_back(resolver.scalar(input));
        }
    }
    for (const auto& output : problem.outputs) {
        resolved.outputs.push_back(resolver.tensor(output, false));
    }
    if (!resolver.questions().empty()) {
        return resolver.questions();
    }
    return resolved;
}

std::vector<std::string> openQuestions(const JobProblem& problem) {
    std::vector<std::string> questions;
    std::set<std::string> asked;
    const auto gather = [&](const ProblemCase& item) {
        const auto resolved = resolveCase(problem, item);
        for (const auto& question : resolved ? std::vector<std::string>() : resolved.error()) {
            if (asked.insert(question).second) {
                questions.push_back(question);
            }
        }
    };
    if (problem.cases.empty()) {
        questions.emplace_back(R"(add cases, such as {"axes": {"m": 64}}: none is published)");
        gather({});
    }
    std::ranges::for_each(problem.cases, gather);
    return questions;
}

std::optional<std::int64_t> unwrittenLine(std::string_view source) {
    std::int64_t number = 0;
    for (const auto line : split(source, "\n")) {
        ++number;
        const auto code = trimmedStart(line);
        if (code.starts_with("return KS_NOT_WRITTEN;") ||
            ((code.starts_with("raise ") || code.starts_with("throw ")) &&
             contains(code, "KS_NOT_WRITTEN"))) {
            return number;
        }
    }
    return std::nullopt;
}

Result<std::vector<std::int64_t>, std::string> parseCaseNumbers(std::string_view text, std::int64_t count) {
    std::set<std::int64_t> numbers;
    for (const auto part : split(text, ",")) {
        const auto dash = part.find('-');
        const auto first = text.empty() ? 1 : parseInteger(trimmed(part.substr(0, dash)));
        const auto last = text.empty()                     ? count
                          : dash == std::string_view::npos ? first
                                                           : parseInteger(trimmed(part.substr(dash + 1)));
        if (!text.empty() && (!first || !last || *first < 1 || *last < *first || *last > count)) {
            return fmt::format("{} names no case: the problem has {}. Write numbers such as 1,3-5",
                               excerpt(part), counted(count, "case"));
        }
        for (auto number = *first; number <= *last; ++number) {
            numbers.insert(number);
        }
    }
    return std::vector(numbers.begin(), numbers.end());
}

std::string caseNumbersText(const std::vector<std::int64_t>& numbers) {
    std::vector<std::string> parts;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) {
            ++last;
        }
        parts.push_back(last == first ? std::to_string(numbers[first])
                                      : fmt::format("{}-{}", numbers[first], numbers[last]));
    }
    return joined(parts, ",");
}

} // namespace ks::runner
