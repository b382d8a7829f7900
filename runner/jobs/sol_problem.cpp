#include "runner/jobs/sol_problem.h"

#include "models/base/text.h"
#include "runner/jobs/text_files.h"
#include "runner/protocol/decoding.h"

#include <algorithm>
#include <array>

namespace ks::runner {
namespace {

std::string dtypeOf(const std::string& torchName) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> names{
        {{"bfloat16", "bf16"},
         {"float16", "fp16"},
         {"float32", "fp32"},
         {"float64", "fp64"},
         {"float8_e4m3fn", "fp8_e4m3"},
         {"float8_e5m2", "fp8_e5m2"},
         {"float4_e2m1", "fp4_e2m1"}}};
    for (const auto& [theirs, ours] : names) {
        if (theirs == torchName) {
            return std::string(ours);
        }
    }
    return torchName;
}

std::vector<Parameter> decodeParameters(const Field& object, bool areInputs) {
    auto members = object.members({});
    // Back into the file's order, which is that of the nodes.
    std::ranges::sort(members, {}, &Field::value);
    std::vector<Parameter> parameters;
    for (const auto& member : members) {
        Parameter parameter{.name = lowered(member.key()), .dtype = dtypeOf(member.required("dtype").text())};
        const Field shape = member.nullable("shape");
        if (shape || !areInputs) {
            parameter.shape.emplace();
        }
        for (const auto& size : shape.items()) {
            parameter.shape->push_back(size.value()->type == JsonType::Number
                                           ? std::to_string(size.integer(notNegative).value_or(0))
                                           : lowered(size.text()));
        }
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

void decodeDefinition(const Field& root, JobProblem& problem) {
    problem.operation = root.required("name").text();
    problem.description = root.nullable("description").optionalText();
    for (const auto& axis : root.required("axes").members({})) {
        const auto type = axis.required("type").choice({"var", "const", "expr"});
        if (type == "const") {
            problem.constants.push_back({lowered(axis.key()), axis.required("value").integer().value_or(0)});
        } else if (type == "expr") {
            problem.derived.push_back({lowered(axis.key()), lowered(axis.required("expression").text())});
        }
    }
    problem.inputs = decodeParameters(root.required("inputs"), true);
    problem.outputs = decodeParameters(root.required("outputs"), false);
}

ProblemCase decodeWorkload(const Field& root, const JobProblem& problem) {
    ProblemCase item{.uuid = root.required("uuid").text(), .axes = decodeAxes(root.required("axes"))};
    for (const auto& input : root.optional("inputs").members({})) {
        const auto parameter = std::ranges::find(problem.inputs, lowered(input.key()), &Parameter::name);
        if (input.optional("type").text() == "scalar" && parameter != problem.inputs.end() &&
            !parameter->shape) {
            item.scalars.push_back({parameter->name, decodeScalar(input.required("value")).value_or(0)});
        }
    }
    // Where it states none, sol-execbench's defaults are the official ones.
    const Field stated = root.nullable("tolerance");
    const Tolerance usual;
    item.tolerance = {
        stated.nullable("max_atol").number(notNegative).value_or(usual.atol),
        stated.nullable("max_rtol").number(notNegative).value_or(usual.rtol),
        stated.nullable("required_matched_ratio").number(proportion).value_or(usual.matchedRatio),
        stated.nullable("max_error_cap").number(notNegative),
        stated.nullable("allow_negative_inf").boolean().value_or(false),
        true};
    return item;
}

} // namespace

Result<SolProblem> readSolProblem(const std::filesystem::path& folder) {
    const auto definition = readJsonText(folder / definitionFile);
    const auto workloads = readJsonText(folder / workloadFile);
    if (!definition || !workloads) {
        return (definition ? workloads : definition).error();
    }
    SolProblem read{.definition = *definition};
    const auto defined = decodeDocument({*definition, folder / definitionFile},
                                        [&](const Field& root) { decodeDefinition(root, read.problem); });
    if (!defined) {
        return defined.error();
    }
    std::int64_t number = 0;
    for (const auto line : split(*workloads, "\n")) {
        ++number;
        if (trimmed(line).empty()) {
            continue;
        }
        const auto decoded =
            decodeDocument({trimmed(line), folder / workloadFile, number}, [&](const Field& root) {
                read.problem.cases.push_back(decodeWorkload(root, read.problem));
            });
        if (!decoded) {
            return decoded.error();
        }
        read.workloads.emplace_back(trimmed(line));
    }
    if (read.workloads.empty()) {
        return Problem{.file = folder / workloadFile, .message = "holds no workloads. Put one on each line"};
    }
    return read;
}

} // namespace ks::runner
