#include "runner/jobs/sol_problem.h"

#include "models/base/text.h"
#include "models/formats/board_mapping.h"
#include "runner/jobs/official_fills.h"
#include "runner/jobs/text_files.h"
#include "runner/protocol/decoding.h"
#include "runner/protocol/dtypes.h"

#include <algorithm>
#include <array>

namespace ks::runner {
namespace {

std::vector<Parameter> decodeParameters(const Field& object, bool areInputs,
                                        std::vector<std::string>& names) {
    std::vector<Parameter> parameters;
    for (const auto& member : membersInOrder(object)) {
        names.push_back(member.key());
        Parameter parameter{.name = lowered(member.key()),
                            .dtype = dtypeOfTorch(member.required("dtype").text())};
        const Field shape = member.nullable("shape");
        if (shape || !areInputs) {
            parameter.shape.emplace();
        }
        for (const auto& size : shape.items()) {
            parameter.shape->push_back(size.value()->type == JsonType::Number
                                           ? std::to_string(size.integer(notNegative).value_or(0))
                                           : lowered(size.text()));
        }
        if (areInputs) {
            parameter.fill = officialFill(parameter, member.key(), member.nullable("description").text());
        }
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

void decodeDefinition(const Field& root, SolProblem& read) {
    JobProblem& problem = read.problem;
    read.reference = root.nullable("reference").text();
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
    problem.inputs = decodeParameters(root.required("inputs"), true, read.argumentNames);
    problem.outputs = decodeParameters(root.required("outputs"), false, read.argumentNames);
}

ProblemCase decodeWorkload(const Field& root, SolProblem& read) {
    JobProblem& problem = read.problem;
    ProblemCase item{.uuid = root.required("uuid").text(), .axes = decodeAxes(root.required("axes"))};
    for (const auto& input : root.optional("inputs").members({})) {
        const auto parameter = std::ranges::find(problem.inputs, lowered(input.key()), &Parameter::name);
        const auto type = parameter != problem.inputs.end() ? input.optional("type").text() : "";
        if (type == "custom" || type == "safetensors") {
            read.fillsAreOfficial = false;
            const DType* dtype = dtypeNamed(parameter->dtype);
            parameter->fill = dtype != nullptr && dtype->isInteger() ? std::nullopt : parameter->fill;
        } else if (type == "scalar" && !parameter->shape) {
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
    return parseSolProblem(*definition, *workloads, folder);
}

Result<SolProblem> parseSolProblem(const std::string& definition, std::string_view workloads,
                                   const std::filesystem::path& folder) {
    SolProblem read{.definition = definition};
    const auto defined = decodeDocument({definition, folder / definitionFile},
                                        [&](const Field& root) { decodeDefinition(root, read); });
    if (!defined) {
        return defined.error();
    }
    std::int64_t number = 0;
    for (const auto line : split(workloads, "\n")) {
        ++number;
        if (trimmed(line).empty()) {
            continue;
        }
        const auto decoded =
            decodeDocument({trimmed(line), folder / workloadFile, number}, [&](const Field& root) {
                read.problem.cases.push_back(decodeWorkload(root, read));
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
