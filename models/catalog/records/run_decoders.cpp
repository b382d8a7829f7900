// The kinds that describe a measurement: protocols, environments and runs.
#include "models/base/text.h"
#include "models/catalog/records/spec_decoders.h"

namespace ks {
namespace {

void decodeDeviceSettings(const Field& settings) {
    settings.optional("clocksLocked").boolean();
    settings.optional("powerLimitWatts").number(positive);
    settings.optional("persistenceMode").boolean();
}

std::optional<Interval> decodeInterval(const Field& field) {
    const auto ends = field.items();
    if (ends.size() != 2) {
        field.fail("must be a list of two durations, low and high");
        return std::nullopt;
    }
    return Interval{static_cast<double>(ends[0].durationNs().value_or(0)),
                    static_cast<double>(ends[1].durationNs().value_or(0))};
}

void decodeTiming(const Field& timing, RunSpec& run) {
    const auto statistic = timing.required("primaryStatistic").text(rules::token);
    const auto samples = timing.optional("samples").integer(positive);
    const Field latency = timing.required("latencyNs");
    const auto read = [&](const char* name) {
        const auto value = latency.optional(name).durationNs();
        if (value) {
            run.measurements.push_back({"latency", name, "ns", static_cast<double>(*value), samples});
        }
        return value;
    };
    const auto mean = read("mean");
    const auto median = read("median");
    for (const auto* name : {"minimum", "p05", "p95", "maximum", "mad"}) {
        read(name);
    }
    run.summary.confidence95Ns = decodeInterval(latency.optional("confidence95"));

    if (const auto primary = (statistic == "mean" && mean) || !median ? mean : median) {
        run.summary.primary = Measurement{"latency", statistic, "ns", static_cast<double>(*primary), samples};
    } else if (!latency.optional("mean") && !latency.optional("median")) {
        latency.fail(R"(needs "mean" or "median")");
    }
}

void decodeSourceNative(const Field& native, RunRecord& run) {
    run.source = native.required("source").optionalText(rules::slug);
    run.benchmark = native.optional("benchmark").optionalText(rules::upTo(200));
    run.externalId = native.optional("externalId").optionalText(rules::upTo(500));
    const Field metrics = native.optional("metrics");
    for (const auto& metric : metrics.members()) {
        metric.number();
    }
    run.solScore = metrics.optional("sol_score").number();
    run.speedup = metrics.optional("avg_speedup").number();
    if (!run.speedup) {
        run.speedup = metrics.optional("speedup_factor").number();
    }
    run.fasterCases = metrics.optional("fast_1_count").number();
    run.totalCases = metrics.optional("fast_1_total").number();
}

void decodeEvidence(const Field& spec, RunSpec& run) {
    const auto keep = [&](const Field& reference, const char* role) {
        if (auto artifact = decodeArtifact(reference, role)) {
            run.artifacts.push_back(std::move(*artifact));
        }
    };
    const Field evidence = spec.optional("evidence");
    keep(spec.optional("timing").optional("rawSamples"), "timing samples");
    keep(evidence.optional("rawSamples"), "raw samples");
    keep(evidence.optional("logs"), "logs");
    run.summary.hasRawEvidence = !run.artifacts.empty();
    const Field harness = evidence.optional("harness");
    harness.required("repository").text(rules::httpsUrl);
    harness.required("commit").text(rules::commit);
}

} // namespace

std::optional<Artifact> decodeArtifact(const Field& field, std::string role) {
    auto uri = field.required("uri").optionalText(rules::upTo(2000));
    const auto digest = field.required("digest").digest();
    if (!digest) {
        return std::nullopt;
    }
    return Artifact{std::move(role), *digest, std::move(uri)};
}

Protocol decodeProtocol(const Field& spec, const std::string& title) {
    const Field harness = spec.required("harness");
    Protocol protocol{.harness = harness.required("name").text(rules::upTo(200)),
                      .version = harness.optional("version").optionalText(rules::upTo(100))};
    harness.optional("repository").text(rules::httpsUrl);
    harness.optional("commit").text(rules::commit);

    const Field measurement = spec.required("measurement");
    measurement.required("timer").text(rules::token);
    measurement.required("primaryStatistic").text(rules::token);
    measurement.optional("synchronization").text(rules::token);
    measurement.optional("compileIncluded").boolean();
    measurement.optional("setupIncluded").boolean();
    measurement.optional("warmupIterations").integer(notNegative);
    measurement.optional("warmupDuration").durationNs();
    measurement.optional("measuredIterations").integer(positive);
    measurement.optional("samples").integer(positive);
    measurement.optional("inputRegeneration").text(rules::token);
    measurement.optional("outlierPolicy").text(rules::upTo(500));

    const Field correctness = spec.optional("correctness");
    correctness.required("reference").text(rules::upTo(500));
    correctness.required("comparator").text(rules::token);
    decodeDeviceSettings(spec.optional("devicePolicy"));
    const Field comparability = spec.optional("comparability");
    comparability.required("family").text(rules::token);
    protocol.notes = comparability.optional("notes").optionalText(rules::upTo(1000));
    if (const auto dot = title.find(dotSeparator); dot != std::string::npos) {
        protocol.variant = title.substr(dot + dotSeparator.size());
    }
    return protocol;
}

Environment decodeEnvironment(const Field& spec) {
    const Field hardware = spec.required("hardware");
    hardware.required("vendor").text(rules::token);
    Environment environment{.product = hardware.required("product").text(rules::upTo(200)),
                            .architecture = hardware.required("architecture").text(rules::token),
                            .formFactor = hardware.optional("formFactor").optionalText(rules::upTo(100))};
    hardware.optional("memoryBytes").integer(positive);
    hardware.optional("count").integer(positive);
    hardware.optional("interconnect").text(rules::upTo(200));

    const Field software = spec.required("software");
    for (const auto* key : {"operatingSystem", "kernel", "compiler"}) {
        software.optional(key).text(rules::upTo(200));
    }
    software.optional("driver").text(rules::upTo(100));
    environment.cudaToolkit = software.optional("cudaToolkit").optionalText(rules::upTo(100));
    if (const Field framework = software.optional("framework")) {
        environment.framework = joined({framework.required("name").text(rules::token),
                                        framework.required("version").text(rules::upTo(100))},
                                       " ");
    }
    for (const auto& library : software.optional("libraries").members()) {
        library.text(rules::upTo(100));
    }

    const Field settings = spec.optional("settings");
    decodeDeviceSettings(settings);
    settings.optional("eccEnabled").boolean();
    for (const auto& variable : settings.optional("environmentVariables").members(rules::upTo(200))) {
        variable.text(rules::upTo(500));
    }
    spec.optional("imageDigest").digest();
    return environment;
}

RunSpec decodeRun(const Field& spec, const std::string& title) {
    const auto reference = [&](const char* key) { return spec.required(key).digest().value_or(Digest()); };
    RunSpec run{
        .summary = {.implementation = reference("implementationDigest"),
                    .workload = reference("workloadDigest"),
                    .protocol = reference("protocolDigest"),
                    .environment = reference("environmentDigest"),
                    .title = title,
                    .status = static_cast<Status>(spec.required("status").indexIn(statusNames).value_or(0)),
                    .observedAt = spec.required("observedAt").instant().value_or(Instant())}};

    const Field correctness = spec.optional("correctness");
    correctness.required("comparator").text(rules::token);
    correctness.optional("maximumAbsoluteError").number(notNegative);
    correctness.optional("maximumRelativeError").number(notNegative);
    correctness.optional("matchedRatio").number(proportion);

    decodeTiming(spec.optional("timing"), run);
    for (const auto& item : spec.optional("measurements").items()) {
        run.measurements.push_back(
            {item.required("metric").text(rules::token), item.required("statistic").text(rules::token),
             item.required("unit").text(rules::token), item.required("value").number().value_or(0),
             item.optional("sampleCount").integer(positive)});
    }
    if (!run.summary.primary && !run.measurements.empty()) {
        run.summary.primary = run.measurements.front();
    }
    decodeSourceNative(spec.optional("sourceNative"), run.summary);
    decodeEvidence(spec, run);
    return run;
}

} // namespace ks
