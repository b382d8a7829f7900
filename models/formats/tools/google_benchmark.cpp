#include "models/base/statistics.h"
#include "models/formats/harness_time.h"
#include "models/formats/registry.h"
#include "models/formats/tools/tool_trials.h"

#include <algorithm>

namespace ks {
namespace {

/// Any other number of an entry is a counter.
constexpr auto ownKeys =
    std::to_array<std::string_view>({"family_index", "per_family_instance_index", "repetitions",
                                     "repetition_index", "threads", "iterations", "real_time", "cpu_time"});

/// The entries of one benchmark with its arguments.
struct Entries {
    std::string name;
    const JsonValue* first = nullptr;
    std::vector<const JsonValue*> samples;
    std::map<std::string, const JsonValue*> aggregates;
};

/// Its name, and which aggregate it is, if any. Before 2018 only the name's end said so.
std::pair<std::string, std::string> nameOf(const JsonValue& entry) {
    const auto name = textIn(&entry, "name");
    const auto type = textIn(&entry, "run_type");
    const auto cut = name.rfind('_');
    const auto end = cut != std::string::npos ? name.substr(cut + 1) : "";
    const bool isAggregate =
        type.empty() ? contains(" mean median stddev BigO RMS ", ' ' + end + ' ') : type == "aggregate";
    const auto run = textIn(&entry, "run_name");
    const auto aggregate = textIn(&entry, "aggregate_name");
    return {!run.empty()  ? run
            : isAggregate ? name.substr(0, cut)
                          : name,
            !isAggregate        ? ""
            : aggregate.empty() ? end
                                : aggregate};
}

/// The name without what only says how it was run, and each argument by itself.
Parameters parametersOf(std::string_view name) {
    std::vector<std::string> kept;
    Parameters arguments;
    for (const auto part : split(name, "/")) {
        const auto colon = part.find(':');
        const std::string word(part.substr(0, colon));
        if (!kept.empty() &&
            contains(" iterations repeats min_time min_warmup_time manual_time real_time process_time ",
                     ' ' + word + ' ')) {
            continue;
        }
        if (const auto number = parseInteger(part.substr(colon + 1)); number && !kept.empty()) {
            arguments.push_back({colon != std::string_view::npos && word != "name"
                                     ? word
                                     : fmt::format("arg{}", arguments.size() + 1),
                                 *number});
        }
        kept.emplace_back(part);
    }
    arguments.insert(arguments.begin(), {"name", joined(kept, "/")});
    return arguments;
}

std::optional<double> timeOf(const JsonValue* entry) {
    const auto unit = textIn(entry, "time_unit");
    const auto factor = nsPer(unit.empty() ? "ns" : unit);
    return factor ? timeIn(numberIn(entry, "real_time"), *factor) : std::nullopt;
}

void addCounters(TrialCase& item, std::span<const JsonValue* const> entries) {
    std::map<std::string_view, std::vector<double>> values;
    for (const JsonValue* entry : entries) {
        for (const auto& member : entry->children()) {
            if (member.type == JsonType::Number && std::ranges::count(ownKeys, member.key) == 0) {
                values[member.key].push_back(member.number);
            }
        }
    }
    for (const auto& [name, all] : values) {
        if (name == "bytes_per_second" || name == "items_per_second") {
            const bool isBytes = name.starts_with('b');
            addThroughput(item, isBytes ? "bandwidth" : "items", quantile(all, 0.5) / (isBytes ? 1e9 : 1),
                          isBytes ? "GB/s" : "/s");
        } else {
            // What a counter counts is the benchmark's secret, even if it has the name of one of our
            // quantities.
            item.metrics.push_back({fmt::format("counter {}", name), "", quantile(all, 0.5), {}, name});
        }
    }
}

std::optional<TrialCase> caseOfGoogleBenchmark(Entries& entries) {
    TrialCase item{.parameters = parametersOf(entries.name), .checking = Checking::Unchecked};
    for (const JsonValue* entry : entries.samples) {
        if (flagIn(entry, "error_occurred")) {
            item.status = Status::RuntimeError;
            item.log = textIn(entry, "error_message");
        } else if (flagIn(entry, "skipped")) {
            item.checking = Checking::Skipped;
            item.log = textIn(entry, "skip_message");
        } else if (const auto time = timeOf(entry)) {
            item.samplesNs.push_back(*time);
        }
    }
    if (item.status != Status::Passed || item.checking == Checking::Skipped) {
        item.samplesNs.clear();
    } else if (!item.samplesNs.empty()) {
        item.medianNs = quantile(item.samplesNs, 0.5);
        addCounters(item, entries.samples);
    } else if (const JsonValue* mean = entries.aggregates["mean"]; timeOf(mean)) {
        const auto count = numberIn(mean, "repetitions");
        item.medianNs = timeOf(entries.aggregates["median"]);
        item.summary = TimeSummary{
            timeOf(mean),
            timeOf(entries.aggregates["stddev"]),
            {},
            count > 0.0 && count < 1e9 ? std::optional(static_cast<std::int64_t>(*count)) : std::nullopt};
        addCounters(item, {&mean, 1});
    } else {
        return std::nullopt;
    }
    return item;
}

void readGoogleBenchmarkRun(const RecordAt& record, Reading& reading, ToolTrials& trials) {
    // Repetitions may be interleaved.
    std::vector<Entries> all;
    std::map<std::pair<std::string, std::optional<double>>, std::size_t> places;
    for (const auto& entry : childrenOf(&record.value, "benchmarks")) {
        const auto [name, aggregate] = nameOf(entry);
        if (entry.type == JsonType::Null || aggregate == "BigO" || aggregate == "RMS") {
            continue;
        }
        const auto [place, isNew] = places.try_emplace({name, numberIn(&entry, "family_index")}, all.size());
        Entries& entries = isNew ? all.emplace_back(Entries{name, &entry}) : all[place->second];
        (aggregate.empty() ? entries.samples.emplace_back() : entries.aggregates[aggregate]) = &entry;
    }
    const auto isManual = [](const Entries& entries) { return contains(entries.name, "/manual_time"); };
    const bool anyManual = std::ranges::any_of(all, isManual);
    const JsonValue* context = record.value.find("context");
    const auto program = std::filesystem::path(textIn(context, "executable")).filename().string();
    auto head = headOf(reading, tools::googleBenchmark, program.empty() ? tools::googleBenchmark : program,
                       anyManual ? "the benchmark's own" : "the host's clock");
    head.observedAt = parseHarnessTime(replaced(textIn(context, "date"), "/", "-"));
    if (const auto gpu = textIn(context, "gpu_name"); !gpu.empty() && lowered(gpu) != "none") {
        head.gpu = gpu;
    }
    std::map<std::string, std::int64_t> uses;
    for (auto& entries : all) {
        auto item = entries.name.empty() ? std::nullopt : caseOfGoogleBenchmark(entries);
        if (!item) {
            reading.log.refuse(record.lineOf(*entries.first),
                               excerpt(entries.name) + " lacks a name, or a real_time in a known time_unit");
            continue;
        }
        const auto unread =
            std::ranges::find_if(entries.samples, [](const JsonValue* one) { return !timeOf(one); });
        if (!item->samplesNs.empty() && unread != entries.samples.end()) {
            reading.log.refuse(record.lineOf(**unread),
                               "this repetition lacks a real_time in a known time_unit");
        }
        // One function may be registered twice, to be timed in two ways.
        if (const auto use = ++uses[identityOf(item->parameters)]; use > 1) {
            item->parameters.push_back({"registration", use});
        }
        if (anyManual && !isManual(entries) && item->timeNs()) {
            item->log = "Timed by the host's clock.";
        }
        Trial& trial = trials.add(head, std::move(*item));
        if (const auto version = textIn(context, "library_version"); !version.empty()) {
            trial.harnessVersion = version;
        }
    }
}

bool isGoogleBenchmarkRun(const JsonValue& value) {
    return std::ranges::any_of(childrenOf(&value, "benchmarks"),
                               [](const JsonValue& entry) { return entry.find("real_time") != nullptr; });
}

bool namesGoogleBenchmarkRun(std::string_view text) {
    return contains(text, "\"benchmarks\"") && contains(text, "\"real_time\"");
}

} // namespace

const Format googleBenchmarkFormat{"google-benchmark", "Google Benchmark results", "Google Benchmark's JSON",
                                   DocumentFormat{isGoogleBenchmarkRun, runByRun<readGoogleBenchmarkRun>,
                                                  namesGoogleBenchmarkRun, "real_time"}};

} // namespace ks
