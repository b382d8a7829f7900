// NVBench's JSON, from version 1.0.0 of that format on. It writes numbers as text, and times in seconds.
#include "models/base/statistics.h"
#include "models/formats/registry.h"
#include "models/formats/tools/tool_trials.h"

#include <algorithm>
#include <cstring>

namespace ks {
namespace {

namespace fs = std::filesystem;

constexpr double nsPerSecond = 1e9;
constexpr std::uintmax_t maxSamplesPerFile = 10'000'000;

/// A state's summaries, by their tags.
class Summaries {
public:
    explicit Summaries(const JsonValue& state) : all_(childrenOf(&state, "summaries")) {}

    const JsonValue* datum(std::string_view tag, std::string_view name) const {
        const auto summary =
            std::ranges::find(all_, tag, [](const JsonValue& one) { return textIn(&one, "tag"); });
        const auto data = childrenOf(summary != all_.end() ? &*summary : nullptr, "data");
        const auto found =
            std::ranges::find(data, name, [](const JsonValue& one) { return textIn(&one, "name"); });
        return found != data.end() ? &*found : nullptr;
    }
    std::optional<double> number(std::string_view tag) const {
        return numberIn(datum(tag, "value"), "value");
    }
    std::optional<double> scaled(std::string_view tag, double factor) const {
        return number(tag) ? std::optional(*number(tag) * factor) : std::nullopt;
    }
    std::optional<double> time(std::string_view tag) const { return timeIn(number(tag), nsPerSecond); }

private:
    std::span<const JsonValue> all_;
};

/// The samples that --jsonbin writes beside the file.
class SampleFiles {
public:
    explicit SampleFiles(Reading& reading) : reading_(reading) {}

    std::vector<double> read(std::string_view stated) {
        if (stated.empty()) {
            return {};
        }
        const auto path = pathOf(stated);
        std::error_code error;
        const auto count = path ? fs::file_size(*path, error) / sizeof(float) : 0;
        const auto bytes = path && !error && count <= left_ ? readBytes(*path) : Problem();
        std::vector<double> samples;
        for (std::size_t at = 0; bytes && at + sizeof(float) <= bytes->size(); at += sizeof(float)) {
            float seconds = 0;
            std::memcpy(&seconds, bytes->data() + at, sizeof seconds);
            samples.push_back(*timeIn(seconds, nsPerSecond));
        }
        if (samples.empty() || std::ranges::min(samples) <= 0) {
            if (!std::exchange(warned_, true)) {
                reading_.log.warn(std::nullopt, excerpt(stated) +
                                                    " is no file of samples under this one's folder, or is "
                                                    "beyond the limit of 10 million. The summaries are used");
            }
            return {};
        }
        left_ -= count;
        return samples;
    }

private:
    /// The stated path is of the machine that ran it. Only its last folder counts, and no link may lead out.
    std::optional<fs::path> pathOf(const fs::path& stated) const {
        if (!std::holds_alternative<fs::path>(reading_.input.content)) {
            return std::nullopt;
        }
        const auto folder = fs::path(reading_.input.location()).parent_path();
        std::error_code error;
        const auto path = fs::canonical(folder / stated.parent_path().filename() / stated.filename(), error);
        return !error && stated.extension() == ".bin" && staysInside(path.lexically_relative(folder).string())
                   ? std::optional(path)
                   : std::nullopt;
    }

    Reading& reading_;
    std::uintmax_t left_ = maxSamplesPerFile;
    bool warned_ = false;
};

struct Measure {
    std::string prefix;
    std::string time;
    std::string_view timer;
};

/// The first that a state has gives its time.
const std::array<Measure, 3> measures{{{"nv/cold/", "nv/cold/time/gpu/", "CUDA events, cold"},
                                       {"nv/cpu_only/", "nv/cpu_only/time/cpu/", "the host's clock"},
                                       {"nv/batch/", "nv/batch/time/gpu/", "CUDA events, in a batch"}}};

void measureCase(TrialCase& item, const Summaries& summaries, const Measure& measure, SampleFiles& files) {
    TimeSummary summary{summaries.time(measure.time + "mean"),
                        summaries.time(measure.time + "stdev/absolute")};
    if (!summary.deviationNs) {
        summary.deviationNs = timeIn(summaries.number(measure.time + "stdev/relative"), *summary.meanNs);
    }
    if (const auto count = summaries.number(measure.prefix + "sample_size"); count > 0.0 && count < 1e12) {
        summary.count = static_cast<std::int64_t>(*count);
    }
    item.summary = summary;
    item.medianNs = summaries.time(measure.time + "median");
    item.samplesNs = files.read(
        textIn(summaries.datum("nv/json/bin:" + measure.prefix + "sample_times", "filename"), "value"));
    if (!item.medianNs && !item.samplesNs.empty()) {
        item.medianNs = quantile(item.samplesNs, 0.5);
    }
    addThroughput(item, "bandwidth", summaries.scaled(measure.prefix + "bw/global/bytes_per_second", 1e-9),
                  "GB/s");
    item.set({"bandwidth used", "%"}, summaries.scaled(measure.prefix + "bw/global/utilization", 100));
    item.set({"batch time", "ns", Better::Lower}, summaries.time("nv/batch/time/gpu/mean"));
    addThroughput(item, "items", summaries.number(measure.prefix + "bw/item_rate"), "/s");
    item.set(quantities::smClock, summaries.scaled("nv/cold/sm_clock_rate/mean", 1e-6));
}

const Measure* measureOf(const JsonValue& state) {
    const auto* found = std::ranges::find_if(
        measures, [&](const Measure& one) { return Summaries(state).time(one.time + "mean").has_value(); });
    return found != measures.end() ? found : nullptr;
}

TrialCase caseOfNvBench(const JsonValue& state, SampleFiles& files) {
    TrialCase item{.checking = Checking::Unchecked};
    for (const auto& axis : childrenOf(&state, "axis_values")) {
        const auto value = textIn(&axis, "value");
        item.parameters.push_back({textIn(&axis, "name"), textIn(&axis, "type") == "string"
                                                              ? ParameterValue(value)
                                                              : typedValue(value)});
    }
    if (flagIn(&state, "is_skipped")) {
        item.log = textIn(&state, "skip_reason");
        // NVBench skips a state that threw, and that must not pass for a choice.
        const bool threw = item.log.starts_with("Unexpected error");
        item.checking = threw ? item.checking : Checking::Skipped;
        item.status = threw ? Status::RuntimeError : item.status;
    } else if (const Measure* measure = measureOf(state)) {
        measureCase(item, Summaries(state), *measure, files);
    } else {
        item.untimed = true;
    }
    return item;
}

void readNvBenchRun(const RecordAt& record, Reading& reading, ToolTrials& trials) {
    std::map<std::optional<double>, std::string> gpus;
    for (const auto& device : childrenOf(&record.value, "devices")) {
        gpus[numberIn(&device, "id")] = textIn(&device, "name");
    }
    const JsonValue* meta = record.value.find("meta");
    const JsonValue* versions = meta != nullptr ? meta->find("version") : nullptr;
    const auto version = textIn(versions != nullptr ? versions->find("nvbench") : nullptr, "string");
    SampleFiles files(reading);
    for (const auto& benchmark : childrenOf(&record.value, "benchmarks")) {
        const auto states = childrenOf(&benchmark, "states");
        const auto timed = std::ranges::find_if(states, measureOf);
        const auto name = textIn(&benchmark, "name");
        auto head = headOf(reading, tools::nvbench, name.empty() ? unknownOperation : name,
                           (timed != states.end() ? *measureOf(*timed) : measures.front()).timer);
        for (const auto& state : states) {
            if (state.type != JsonType::Object) {
                continue;
            }
            const auto device = numberIn(&state, "device");
            const auto& gpu = gpus[device];
            head.gpu = gpu.empty() ? std::nullopt : std::optional(gpu);
            Trial& trial = trials.add(head, caseOfNvBench(state, files),
                                      device ? fmt::format("device {}", *device) : "");
            trial.harnessVersion = version.empty() ? std::nullopt : std::optional(version);
        }
    }
}

/// Older files have their summaries in an object, by title.
bool isNvBenchRun(const JsonValue& value) {
    return std::ranges::any_of(childrenOf(&value, "benchmarks"), [](const JsonValue& benchmark) {
        const JsonValue* states = benchmark.find("states");
        return states != nullptr && states->type == JsonType::Array &&
               std::ranges::any_of(states->children(), [](const JsonValue& state) {
                   return state.find("is_skipped") != nullptr;
               });
    });
}

bool namesNvBenchRun(std::string_view text) {
    return contains(text, "\"axis_values\"") && contains(text, "\"nv/");
}

} // namespace

const Format nvbenchFormat{
    "nvbench", "NVBench results", "NVBench's JSON: a trial for each benchmark and device",
    DocumentFormat{isNvBenchRun, runByRun<readNvBenchRun>, namesNvBenchRun, "axis_values"}};

} // namespace ks
