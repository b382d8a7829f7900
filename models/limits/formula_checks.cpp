#include "models/limits/formula_checks.h"

#include "models/base/text.h"
#include "models/trials/assessor.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

std::string plainFormula(std::string_view typed) {
    auto text = lowered(trimmed(typed));
    for (const auto& [sign, plain] : {std::pair{"×", "*"}, {"·", "*"}, {"÷", "/"}, {"−", "-"}, {"\t", " "}}) {
        text = replaced(text, sign, plain);
    }
    return replaced(text, noBreakSpace, " ");
}

std::optional<std::string> faultOf(const std::string& formula, const Axes& axes) {
    if (const auto value = evaluateAxes(formula, axes)) {
        return *value > 0 ? std::nullopt
                          : std::optional(fmt::format("it gives {} for {}", *value, describeAxes(axes)));
    }
    if (contains(formula, "^") || contains(formula, "**")) {
        return "it can't have powers. Write n * n";
    }
    auto words = formula;
    std::ranges::replace_if(
        words,
        [](char c) {
            return contains("+-*/%()", {&c, 1});
        },
        ' ');
    for (const auto word : split(words, " ")) {
        if (!word.empty() && !parseInteger(word) && !valueOfAxis(axes, word)) {
            std::vector<std::string> names;
            std::ranges::transform(axes, std::back_inserter(names), &AxisValue::name);
            return fmt::format("{} is neither a whole number nor an axis. The axes are {}", excerpt(word),
                               joined(names, ", "));
        }
    }
    return "it is no arithmetic such as 2 * m * n * k, or it overflows or divides by zero for " +
           describeAxes(axes);
}

} // namespace

std::vector<Axes> casesForFormulas(const ProblemFacts& problem, const Assessor& assessor) {
    std::vector<Axes> cases;
    std::ranges::transform(problem.cases, std::back_inserter(cases), &ProblemCase::axes);
    if (const auto trials = trialsOfProblem(problem.headroom.name, assessor);
        cases.empty() && !trials.empty()) {
        std::ranges::transform(trials.back()->parameters.unpacked(), std::back_inserter(cases), axesAmong);
    }
    return cases;
}

TypedFormulas TypedFormulas::of(const OwnFormulas& own) {
    return {own.bytes.value_or(""), own.flops.value_or(""),
            std::string(own.precision ? nameOf(*own.precision) : "")};
}

Result<OwnFormulas> checkedFormulas(const TypedFormulas& typed, const ProblemFacts& problem,
                                    const Assessor& assessor) {
    const WorkModel& model = problem.model;
    const auto cases = casesForFormulas(problem, assessor);
    OwnFormulas own{model.own().operation};
    for (const auto& [what, text, kept] :
         {std::tuple{"bytes", &typed.bytes, &own.bytes}, {"FLOPs", &typed.flops, &own.flops}}) {
        const auto formula = plainFormula(*text);
        if (formula.empty()) {
            continue;
        }
        if (cases.empty()) {
            return Problem{.message = "the library has no case of this problem to try a formula on. Import "
                                      "its folder or a trial"};
        }
        for (const auto& axes : cases) {
            if (const auto fault = faultOf(formula, model.completed(axes))) {
                return Problem{.message = fmt::format("the formula of {} was not kept: {}", what, *fault)};
            }
        }
        *kept = formula;
    }
    own.precision = precisionOf(trimmed(typed.precision));
    if (!own.precision && !trimmed(typed.precision).empty()) {
        return Problem{.message = excerpt(typed.precision) +
                                  " is no precision. Give fp4, fp8, bf16, fp16, tf32, fp32 or fp64"};
    }
    if (own.flops && !own.bytes && model.operation().tensors.empty()) {
        return Problem{.message =
                           "the library knows no tensors of this problem, so give a formula of bytes too"};
    }
    return own;
}

} // namespace ks
