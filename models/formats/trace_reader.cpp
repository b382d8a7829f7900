#include "models/formats/trace_reader.h"

#include "models/formats/harness_time.h"
#include "models/records/canonical_json.h"
#include "models/records/gpu_names.h"
#include "models/records/text.h"

#include <fmt/format.h>

#include <algorithm>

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
        if (word == "nan" || word.ends_with("inf") || word.ends_with("infinity")) {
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

void decodeStatus(const Field& field, TrialCase& result) {
    const auto stated = field.text(someText);
    const auto name = lowered(stated);
    if (name == "incorrect") {
        result.status = Status::IncorrectNumerical;
    } else if (name == "reward_hack") {
        result.status = Status::SuspectedRewardHack;
    } else if (const auto status = enumNamed<Status>(statusNames, name)) {
        result.status = *status;
    } else {
        result.status = Status::IncompleteEvidence;
        result.log = joined({"The harness gave the status " + stated + ".", result.log}, "\n");
    }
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
    if (!trimmed(gpu).empty()) {
        trace.gpu = replaced(replaced(trimmed(gpu), noBreakSpace, " "), "_", " ");
    }
}

std::string caseKey(const TrialCase& item) {
    return canonicalString(item.uuid.value_or("")) + lowered(describeAxes(item.axes));
}

/// All that a trace says, whatever its file's layout.
std::string contentOf(const Trace& trace) {
    std::vector<std::string> parts{trace.definition,       trace.solution,
                                   trace.gpu.value_or(""), trace.observedAt ? trace.observedAt->text() : "",
                                   caseKey(trace.result),  std::string(nameOf(trace.result.status)),
                                   trace.result.log};
    for (const auto& library : trace.libraries) {
        parts.insert(parts.end(), {library.name, library.text});
    }
    for (const auto& number : {trace.result.latencyNs, trace.result.referenceNs,
                               trace.result.maxAbsoluteError, trace.result.maxRelativeError}) {
        parts.push_back(number ? canonicalNumber(*number) : "");
    }
    std::ranges::transform(parts, parts.begin(),
                           [](const std::string& part) { return canonicalString(part); });
    return joined(parts, ",");
}

/// Leaves `latencyNs` as it is for take(), unless this repeat has no time.
void addRepeat(TrialCase& item, const TrialCase& repeat) {
    item.status = item.status == Status::Passed ? repeat.status : item.status;
    if (repeat.latencyNs) {
        item.samplesNs.push_back(*repeat.latencyNs);
    } else {
        item.latencyNs.reset();
    }
    item.referenceNs = item.referenceNs ? item.referenceNs : repeat.referenceNs;
    item.maxAbsoluteError = std::max(item.maxAbsoluteError, repeat.maxAbsoluteError);
    item.maxRelativeError = std::max(item.maxRelativeError, repeat.maxRelativeError);
    item.outputNotFinite = item.outputNotFinite || repeat.outputNotFinite;
    if (!item.log.ends_with(repeat.log)) {
        item.log.append(item.log.empty() ? "" : "\n").append(repeat.log);
    }
}

} // namespace

bool isTrace(const JsonValue& value) {
    const auto has = [&](const char* key) { return value.find(key) != nullptr ? 1 : 0; };
    return has("definition") + has("workload") + has("evaluation") >= 2;
}

bool isBareWorkload(const JsonValue& value) {
    const JsonValue* evaluation = value.find("evaluation");
    return evaluation == nullptr || evaluation->type == JsonType::Null;
}

std::optional<Trace> decodeTrace(const Field& field) {
    const std::size_t earlierErrors = field.findings().errors.size();
    Trace trace{.definition = field.required("definition").text(someText),
                .solution = field.nullable("solution").optionalText().value_or("unnamed solution")};
    TrialCase& result = trace.result;

    const Field workload = field.required("workload");
    result.uuid = looseText(workload.nullable("uuid"));
    for (const auto& axis : workload.required("axes").members(axisName)) {
        result.axes.push_back({axis.key(), axis.integer().value_or(0)});
    }

    const Field evaluation = field.required("evaluation");
    result.log = evaluation.nullable("log").text();
    if (const auto file = evaluation.nullable("log_file").text(); result.log.empty() && !file.empty()) {
        result.log = "The harness wrote its log to " + file;
    }
    decodeStatus(evaluation.required("status"), result);
    decodeEnvironment(evaluation.nullable("environment"), trace);
    trace.observedAt = parseHarnessTime(looseText(evaluation.nullable("timestamp")).value_or(""));

    const Field correctness = evaluation.nullable("correctness");
    result.maxAbsoluteError = looseNumber(correctness.nullable("max_absolute_error"));
    result.maxRelativeError = looseNumber(correctness.nullable("max_relative_error"));
    result.outputNotFinite = correctness.nullable("has_nan").boolean().value_or(false) ||
                             correctness.nullable("has_inf").boolean().value_or(false);
    const Field performance = evaluation.nullable("performance");
    result.latencyNs = positiveNs(performance.nullable("latency_ms"));
    result.referenceNs = positiveNs(performance.nullable("reference_latency_ms"));
    return field.findings().errors.size() == earlierErrors ? std::optional(std::move(trace)) : std::nullopt;
}

void TrialGatherer::add(Trace trace) {
    const auto [place, isNewTrial] = places_.try_emplace(
        {trace.definition, trace.solution, gpuKey(trace.gpu.value_or("")), trace.libraries},
        gathered_.size());
    if (isNewTrial) {
        gathered_.emplace_back().traced.trial = {.operation = trace.definition,
                                                 .solution = trace.solution,
                                                 .gpu = trace.gpu,
                                                 .libraries = trace.libraries};
    }
    Gathered& gathered = gathered_[place->second];
    auto& [trial, marks] = gathered.traced;
    marks.push_back(Digest::of((marks.empty() ? "" : marks.back().hex()) + contentOf(trace)));
    if (trace.observedAt && (!trial.observedAt || trace.observedAt->time > trial.observedAt->time)) {
        trial.observedAt = trace.observedAt;
    }
    const auto [item, isNewCase] = gathered.places.try_emplace(caseKey(trace.result), trial.cases.size());
    if (isNewCase) {
        trial.cases.push_back(trace.result);
    }
    addRepeat(trial.cases[item->second], trace.result);
}

std::vector<TracedTrial> TrialGatherer::take() {
    std::vector<TracedTrial> trials;
    places_.clear();
    for (auto& gathered : std::exchange(gathered_, {})) {
        for (auto& item : gathered.traced.trial.cases) {
            if (item.latencyNs) {
                item.latencyNs = quantile(item.samplesNs, 0.5);
            }
        }
        trials.push_back(std::move(gathered.traced));
    }
    return trials;
}

} // namespace ks
