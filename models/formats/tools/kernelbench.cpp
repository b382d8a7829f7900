// KernelBench's evaluations of generated kernels, and its baselines. Both give milliseconds.
#include "models/base/canonical_json.h"
#include "models/formats/registry.h"
#include "models/formats/tools/tool_trials.h"

#include <algorithm>

namespace ks {
namespace {

TimeSummary summaryOf(const JsonValue* stats, std::optional<double> mean) {
    const auto time = [&](const char* key) { return timeIn(numberIn(stats, key), nsPerMs); };
    TimeSummary summary{timeIn(mean, nsPerMs), time("std")};
    if (const auto count = numberIn(stats, "num_trials"); count > 0.0 && count < 1e9) {
        summary.count = static_cast<std::int64_t>(*count);
    }
    if (time("min") > 0.0 && time("max") > 0.0) {
        summary.quantiles = {{0, *time("min")}, {1, *time("max")}};
    }
    return summary;
}

bool isSample(const JsonValue& value) {
    return value.find("compiled") != nullptr && value.find("correctness") != nullptr;
}

/// Older versions have one sample in place of the list.
std::span<const JsonValue> samplesOf(const JsonValue& problem) {
    return problem.type == JsonType::Object ? std::span(&problem, 1) : problem.children();
}

bool isEvaluation(const JsonValue& value) {
    return value.type == JsonType::Object &&
           std::ranges::any_of(value.children(), [](const JsonValue& problem) {
               return parseInteger(problem.key) && std::ranges::any_of(samplesOf(problem), isSample);
           });
}

std::string hardwareIn(const JsonValue* object) {
    return std::string(trimmed(asSeen(textIn(object, "hardware"))));
}

std::string gpuOf(const JsonValue& sample) {
    const auto name = hardwareIn(sample.find("metadata"));
    return name.empty() ? hardwareIn(sample.find("runtime_stats")) : name;
}

TrialCase caseOfKernelBench(std::int64_t problem, const JsonValue& sample) {
    TrialCase item{.parameters = {{std::string(parameters::problem), problem}}};
    if (flagIn(&sample, "correctness")) {
        const auto mean = numberIn(&sample, "runtime");
        item.untimed = !(mean >= 0.0);
        item.summary = item.untimed ? TimeSummary() : summaryOf(sample.find("runtime_stats"), mean);
        return item;
    }
    for (const auto& fact : childrenOf(&sample, "metadata")) {
        if (fact.key != "hardware" && fact.key != "device") {
            item.log +=
                fmt::format("{}: {}\n", fact.key,
                            fact.type == JsonType::String ? std::string(fact.text) : canonicalJson(fact));
        }
    }
    // A crash is written down as not compiled.
    item.status = contains(item.log, "cuda_error:") || contains(item.log, "runtime_error")
                      ? Status::RuntimeError
                  : !flagIn(&sample, "compiled")         ? Status::CompileError
                  : contains(item.log, "shape mismatch") ? Status::IncorrectShape
                                                         : Status::IncorrectNumerical;
    return item;
}

void readEvaluation(const RecordAt& record, Reading& reading, ToolTrials& trials) {
    auto head = headOf(reading, tools::kernelBench, kernelBenchOperation, eventTimer);
    // A sample that crashed names no GPU, and belongs with the rest.
    std::string usualGpu;
    for (const auto& problem : record.value.children()) {
        for (const auto& sample : samplesOf(problem)) {
            usualGpu = usualGpu.empty() ? gpuOf(sample) : usualGpu;
        }
    }
    for (const auto& problem : record.value.children()) {
        const auto number = parseInteger(problem.key);
        for (const auto& sample : samplesOf(problem)) {
            if (!number || !isSample(sample)) {
                if (sample.type != JsonType::Null) {
                    reading.log.refuse(record.lineOf(sample),
                                       excerpt(problem.key) +
                                           " is no problem's number with compiled and correctness");
                }
                continue;
            }
            if (refuseUnlessNumber(record, sample, "runtime", reading.log)) {
                continue;
            }
            const auto gpu = gpuOf(sample).empty() ? usualGpu : gpuOf(sample);
            head.gpu = gpu.empty() ? std::nullopt : std::optional(gpu);
            head.solution = fmt::format("sample {}", numberIn(&sample, "sample_id").value_or(0));
            trials.add(head, caseOfKernelBench(*number, sample), head.solution);
        }
    }
}

bool isBaseline(const JsonValue& value) {
    return std::ranges::any_of(value.children(), [](const JsonValue& level) {
        return level.key.starts_with("level") &&
               std::ranges::any_of(level.children(), [](const JsonValue& problem) {
                   return problem.key.ends_with(".py") && problem.find("mean") != nullptr;
               });
    });
}

void readBaseline(const RecordAt& record, Reading& reading, ToolTrials& trials) {
    for (const auto& level : record.value.children()) {
        const auto number = kernelBenchLevelIn(level.key);
        auto head = headOf(reading, tools::kernelBench,
                           number ? kernelBenchOperationAt(*number) : std::string(level.key), eventTimer);
        const auto file = std::exchange(head.solution, kernelBenchBaseline);
        head.name = countCodePoints(file) <= maxTrialNameLength ? std::optional(file) : std::nullopt;
        for (const auto& problem : level.children()) {
            const auto gpu = hardwareIn(&problem);
            head.gpu = head.gpu || gpu.empty() ? head.gpu : gpu;
        }
        for (const auto& problem : level.children()) {
            // `36_RMSNorm_.py`
            const auto cut = problem.key.find('_');
            const auto id = parseInteger(problem.key.substr(0, cut));
            if (!id || cut == std::string_view::npos) {
                reading.log.refuse(record.lineOf(problem),
                                   excerpt(problem.key) + " doesn't start with a problem's number");
                continue;
            }
            if (refuseUnlessNumber(record, problem, "mean", reading.log)) {
                continue;
            }
            const auto mean = numberIn(&problem, "mean"); // Null where the baseline itself failed to run.
            trials.add(
                head,
                {.parameters = {{std::string(parameters::problem), *id},
                                {"name", std::string(trimmed(replaced(
                                             replaced(problem.key.substr(cut + 1), ".py", ""), "_", " ")))}},
                 .checking = mean ? Checking::Checked : Checking::Skipped,
                 .summary = summaryOf(&problem, mean)},
                head.solution);
        }
    }
}

bool namesEvaluation(std::string_view text) {
    return contains(text, "\"compiled\"") && contains(text, "\"runtime_stats\"");
}

bool namesBaseline(std::string_view text) {
    return contains(text, "\"level") && contains(text, ".py\"") && contains(text, "\"num_trials\"");
}

} // namespace

const Format kernelBenchFormat{
    "kernelbench", "KernelBench evaluations",
    "KernelBench's eval_results.json: a trial for each sample, a case for each problem",
    DocumentFormat{isEvaluation, runByRun<readEvaluation>, namesEvaluation, "compiled"}};
const Format kernelBenchBaselineFormat{
    "kernelbench-baseline", "KernelBench baselines", "KernelBench's baseline times: a trial for each level",
    DocumentFormat{isBaseline, runByRun<readBaseline>, namesBaseline, "mean"}};

} // namespace ks
