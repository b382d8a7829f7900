#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "runner/protocol/decoding.h"
#include "runner/protocol/job_problem.h"

#include <fmt/format.h>

namespace ks::runner {
namespace {

/// Compact JSON, with a space after each comma and colon.
std::string spaced(std::string_view json) {
    std::string text;
    bool quoted = false;
    bool escaped = false;
    for (const char c : json) {
        text += c;
        quoted = c == '"' && !escaped ? !quoted : quoted;
        escaped = c == '\\' && !escaped;
        text += !quoted && (c == ',' || c == ':') ? " " : "";
    }
    return text;
}

std::string toleranceJson(const Tolerance& tolerance) {
    JsonObject object;
    object.add("atol", tolerance.atol)
        .add("rtol", tolerance.rtol)
        .add("matchedRatio", tolerance.matchedRatio)
        .add("maxError", tolerance.maxError);
    if (tolerance.allowNegativeInfinity) {
        object.add("allowNegativeInfinity", true);
    }
    return object.add("official", tolerance.official).text();
}

std::string fillJson(const Fill& fill) {
    const FillForm& form = fillForms[static_cast<std::size_t>(fill.kind)];
    JsonObject object;
    object.add("kind", form.name);
    for (std::size_t i = 0; i < form.parameters.size() && !form.parameters[i].empty(); ++i) {
        std::visit([&](const auto& value) { object.add(form.parameters[i], value); }, fill.parameters[i]);
    }
    return object.text();
}

std::string parameterJson(const Parameter& parameter, bool isInput) {
    JsonObject object;
    object.add("name", parameter.name).add("dtype", parameter.dtype);
    if (!parameter.shape) {
        return object.add("value", parameter.value).text();
    }
    std::vector<std::string> sizes;
    for (const auto& size : *parameter.shape) {
        sizes.push_back(parseInteger(size) ? size : jsonOf(size));
    }
    object.addRaw("shape", "[" + joined(sizes, ",") + "]");
    if (parameter.columnMajor) {
        object.add("layout", "col_major");
    }
    if (isInput) {
        object.addRaw("fill", parameter.fill ? fillJson(*parameter.fill) : "null");
    }
    return object.text();
}

std::string caseJson(const ProblemCase& item) {
    JsonObject object;
    object.add("axes", objectOf(item.axes));
    if (!item.scalars.empty()) {
        JsonObject scalars;
        for (const auto& scalar : item.scalars) {
            scalars.add(scalar.name, scalar.value);
        }
        object.add("scalars", scalars);
    }
    if (item.tolerance) {
        object.addRaw("tolerance", toleranceJson(*item.tolerance));
    }
    if (item.uuid) {
        object.add("uuid", item.uuid);
    }
    return object.text();
}

std::string oneToALine(const auto& items, const auto& jsonOfItem) {
    std::string text;
    for (const auto& item : items) {
        text.append(text.empty() ? "\n    " : ",\n    ").append(spaced(jsonOfItem(item)));
    }
    return "[" + text + "\n  ]";
}

} // namespace

std::string problemText(const JobProblem& problem) {
    JsonObject derived;
    for (const auto& axis : problem.derived) {
        derived.add(axis.name, axis.expression);
    }
    const std::vector<std::pair<std::string_view, std::string>> members{
        {"format", jsonOf(jobFormat)},
        {"operation", jsonOf(problem.operation)},
        {"description", jsonOf(problem.description)},
        {"note",
         jsonOf("Every fill, and each tolerance that isn't marked official, is an unofficial default. "
                "Where a fill or a value is null, give one.")},
        {"constants", spaced(objectOf(problem.constants).text())},
        {"derived", spaced(derived.text())},
        {"inputs",
         oneToALine(problem.inputs, [](const Parameter& input) { return parameterJson(input, true); })},
        {"outputs",
         oneToALine(problem.outputs, [](const Parameter& output) { return parameterJson(output, false); })},
        {"tolerance", spaced(toleranceJson(problem.tolerance))},
        {"nvccFlags", spaced(jsonOf(problem.nvccFlags))},
        {"cases", oneToALine(problem.cases, caseJson)}};
    std::string text;
    for (const auto& [key, json] : members) {
        text += fmt::format("{}\n  \"{}\": {}", text.empty() ? "{" : ",", key, json);
    }
    return text + "\n}\n";
}

} // namespace ks::runner
