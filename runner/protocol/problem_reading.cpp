#include "models/base/text.h"
#include "runner/protocol/decoding.h"
#include "runner/protocol/job_problem.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ks::runner {
namespace {

bool holds(const Field& field, JsonType type) {
    return field && field.value()->type == type;
}

Tolerance decodeTolerance(const Field& field, Tolerance tolerance) {
    tolerance.atol = field.optional("atol").number(notNegative).value_or(tolerance.atol);
    tolerance.rtol = field.optional("rtol").number(notNegative).value_or(tolerance.rtol);
    tolerance.matchedRatio =
        field.optional("matchedRatio").number(proportion).value_or(tolerance.matchedRatio);
    if (field.optional("maxError")) {
        tolerance.maxError = field.nullable("maxError").number(notNegative);
    }
    tolerance.allowNegativeInfinity =
        field.optional("allowNegativeInfinity").boolean().value_or(tolerance.allowNegativeInfinity);
    tolerance.official = field.optional("official").boolean().value_or(false);
    return tolerance;
}

Fill decodeFill(const Field& field) {
    std::array<std::string_view, fillForms.size()> names;
    std::ranges::transform(fillForms, names.begin(), &FillForm::name);
    const std::size_t kind = field.required("kind").indexIn(names).value_or(0);
    Fill fill{.kind = static_cast<FillKind>(kind)};
    for (std::size_t i = 0; i < fill.parameters.size(); ++i) {
        const auto name = fillForms[kind].parameters[i];
        if (name.empty()) {
            continue;
        }
        const bool needed = name == "below" || name == "value" || name == "total" || name == "limit";
        const Field parameter = needed ? field.required(name) : field.optional(name);
        if (holds(parameter, JsonType::String)) {
            fill.parameters[i] = parameter.text();
        } else if (const auto number = decodeScalar(parameter)) {
            fill.parameters[i] = *number;
        }
    }
    return fill;
}

std::vector<Parameter> decodeParameters(const Field& list, bool areInputs) {
    std::vector<Parameter> parameters;
    for (const auto& item : list.items(areInputs ? 0 : 1)) {
        Parameter parameter{.name = item.required("name").text(), .dtype = item.required("dtype").text()};
        if (const Field shape = areInputs ? item.optional("shape") : item.required("shape")) {
            parameter.shape.emplace();
            for (const auto& size : shape.items()) {
                parameter.shape->push_back(holds(size, JsonType::String)
                                               ? size.text()
                                               : std::to_string(size.integer(notNegative).value_or(0)));
            }
            parameter.columnMajor = item.optional("layout").choice({"row_major", "col_major"}) == "col_major";
            if (areInputs && item.nullable("fill")) {
                parameter.fill = decodeFill(item.nullable("fill"));
            }
        } else {
            parameter.value = decodeScalar(item.nullable("value"));
        }
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

ProblemCase decodeCase(const Field& item, const JobProblem& problem) {
    ProblemCase decoded{.uuid = item.optional("uuid").optionalText(),
                        .axes = decodeAxes(item.required("axes"))};
    for (const auto& scalar : item.optional("scalars").members({})) {
        if (std::ranges::none_of(problem.inputs, [&](const Parameter& input) {
                return input.name == scalar.key() && !input.shape;
            })) {
            scalar.fail("no scalar input has this name");
        }
        decoded.scalars.push_back({scalar.key(), decodeScalar(scalar).value_or(0)});
    }
    if (const Field tolerance = item.optional("tolerance")) {
        decoded.tolerance = decodeTolerance(tolerance, problem.tolerance);
    }
    return decoded;
}

void decodeProblem(const Field& root, JobProblem& problem) {
    const Field format = root.required("format");
    if (format.integer(positive) > jobFormat) {
        format.fail(
            fmt::format("this folder is from a newer Kernelscope; this one reads format {}", jobFormat));
    }
    problem.operation = root.required("operation").text();
    problem.description = root.nullable("description").optionalText();
    root.optional("note").text();
    problem.constants = decodeAxes(root.optional("constants"));
    for (const auto& axis : root.optional("derived").members({})) {
        problem.derived.push_back({loweredAscii(axis.key()), loweredAscii(axis.text())});
    }
    problem.inputs = decodeParameters(root.required("inputs"), true);
    problem.outputs = decodeParameters(root.required("outputs"), false);
    problem.tolerance = decodeTolerance(root.optional("tolerance"), {});
    for (const auto& flag : root.optional("nvccFlags").items()) {
        problem.nvccFlags.push_back(flag.text());
    }
    for (const auto& item : root.required("cases").items()) {
        problem.cases.push_back(decodeCase(item, problem));
    }
}

} // namespace

Result<JobProblem> parseProblem(std::string_view text, const std::string& file) {
    JobProblem problem;
    const auto decoded = decodeDocument({.text = text, .file = file, .unknownFields = UnknownFields::Refuse},
                                        [&](const Field& root) { decodeProblem(root, problem); });
    return decoded ? Result<JobProblem>(std::move(problem)) : decoded.error();
}

} // namespace ks::runner
