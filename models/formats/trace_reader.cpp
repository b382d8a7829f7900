#include "models/formats/trace_reader.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/formats/harness_time.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

constexpr TextRule axisName{100, isAxisName, "letters, digits and _"};
constexpr TextRule someText{500, [](std::string_view text) { return !trimmed(text).empty(); }, "a name"};

/// Versions and uuids are text, but some writers leave the quotation marks out.
std::optional<std::string> looseText(const Field& field) {
    if (!field) {
        return std::nullopt;
    }
    const JsonValue& value = *field.value();
    return value.type == JsonType::String ? std::string(value.text) : canonicalJson(value);
}

/// Absent where a harness spells out that it has no finite number.
std::optional<double> looseNumber(const Field& field, Bounds bounds = {}) {
    if (field && field.value()->type == JsonType::String) {
        const auto word = lowered(field.value()->text);
        if (word.ends_with("nan") || word.ends_with("inf") || word.ends_with("infinity")) {
            return std::nullopt;
        }
    }
    return field.number(bounds);
}

std::optional<double> positiveNs(const Field& milliseconds) {
    // Within these, every ratio of two times is finite. A picosecond is no measurement.
    const auto time = looseNumber(milliseconds, {.maximum = 1e9});
    return time > 1e-9 ? toNanoseconds(*time, "ms") : std::nullopt;
}

/// Not a place among the machine's devices, such as `cuda:0`.
bool namesAGpu(std::string_view device) {
    const auto kind = lowered(trimmed(device.substr(0, device.find(':'))));
    return !parseInteger(kind) &&
           std::ranges::count(std::array<std::string_view, 6>{"", "cuda", "gpu", "cpu", "hip", "rocm"},
                              kind) == 0;
}

void decodeEnvironment(const Field& environment, Trace& trace) {
    const Field libs = environment.nullable("libs");
    for (const auto& library : libs.members({})) {
        if (library.value()->type != JsonType::Null && library.key() != "device_name") {
            trace.libraries.push_back({library.key(), looseText(library).value_or("")});
        }
    }
    auto gpu = environment.nullable("hardware").text();
    if (trimmed(gpu).empty()) {
        gpu = libs.nullable("device_name").text();
    }
    if (const Field device = environment.nullable("device");
        trimmed(gpu).empty() && device && namesAGpu(device.value()->text)) {
        gpu = device.value()->text;
        trace.gpuIsUnderDevice = true;
    }
    if (!trimmed(gpu).empty()) {
        trace.gpu = replaced(replaced(trimmed(gpu), noBreakSpace, " "), "_", " ");
    }
}

} // namespace

void setStatus(TrialCase& result, std::string_view stated) {
    const auto name = lowered(trimmed(stated));
    if (name == "incorrect") {
        result.status = Status::IncorrectNumerical;
    } else if (name == "reward_hack") {
        result.status = Status::SuspectedRewardHack;
    } else if (const auto status = enumNamed<Status>(statusNames, name)) {
        result.status = *status;
    } else {
        result.status = Status::IncompleteEvidence;
        result.log = joined({"The harness gave the status " + std::string(stated) + ".", result.log}, "\n");
    }
}

ParameterValue parameterValue(const JsonValue& value) {
    if (value.type == JsonType::Number) {
        const bool isWhole = value.number == std::trunc(value.number) &&
                             std::abs(value.number) <= static_cast<double>(maxSafeInteger);
        return isWhole ? ParameterValue(static_cast<std::int64_t>(value.number))
                       : ParameterValue(value.number);
    }
    if (value.type == JsonType::Boolean) {
        return value.boolean;
    }
    return value.type == JsonType::String ? std::string(value.text) : canonicalJson(value);
}

std::optional<Trace> decodeTrace(const Field& field) {
    const std::size_t earlierErrors = field.findings().errors.size();
    Trace trace{
        .definition =
            field.nullable("definition").optionalText(someText).value_or(std::string(unknownOperation)),
        .solution = field.nullable("solution").optionalText().value_or(std::string(unnamedSolution))};
    TrialCase& result = trace.result;

    const Field workload = field.required("workload");
    result.uuid = looseText(workload.nullable("uuid"));
    for (const auto& axis : workload.required("axes").members(axisName)) {
        if (axis.value()->type != JsonType::Null) {
            result.parameters.push_back({axis.key(), parameterValue(*axis.value())});
        }
    }

    const Field evaluation = field.required("evaluation");
    result.log = evaluation.nullable("log").text();
    if (const auto file = evaluation.nullable("log_file").text(); result.log.empty() && !file.empty()) {
        result.log = "The harness wrote its log to " + file;
    }
    setStatus(result, evaluation.required("status").text(someText));
    decodeEnvironment(evaluation.nullable("environment"), trace);
    trace.observedAt = parseHarnessTime(looseText(evaluation.nullable("timestamp")).value_or(""));

    const Field correctness = evaluation.nullable("correctness");
    result.set(quantities::maxAbsoluteError, looseNumber(correctness.nullable("max_absolute_error")));
    result.set(quantities::maxRelativeError, looseNumber(correctness.nullable("max_relative_error")));
    result.outputNotFinite = correctness.nullable("has_nan").boolean().value_or(false) ||
                             correctness.nullable("has_inf").boolean().value_or(false);
    const Field performance = evaluation.nullable("performance");
    result.medianNs = positiveNs(performance.nullable("latency_ms"));
    result.set(quantities::referenceTime, positiveNs(performance.nullable("reference_latency_ms")));
    return field.findings().errors.size() == earlierErrors ? std::optional(std::move(trace)) : std::nullopt;
}

} // namespace ks
