#include "models/serving/serving_records.h"

#include "models/base/canonical_json.h"
#include "models/base/field.h"
#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace ks {
namespace {

constexpr Bounds plausibleCount{.minimum = 1, .maximum = 1e9};

ServingConfiguration decodeConfiguration(const Field& spec) {
    ServingConfiguration configuration{spec.required("stackDigest").digest().value_or(Digest()),
                                       spec.optional("dtype").optionalText()};
    for (const auto& option : spec.optional("options").members()) {
        configuration.options[option.key()] = option.text();
    }
    return configuration;
}

ServingWorkload decodeWorkload(const Field& spec) {
    ServingWorkload workload{spec.required("streaming").boolean().value_or(false),
                             spec.required("loadGeneration").text(rules::token),
                             spec.optional("dataset").required("name").optionalText()};
    for (const auto& bound : spec.optional("slo").items()) {
        workload.bounds.push_back({bound.required("metric").text(), bound.required("statistic").text(),
                                   bound.required("operator").choice({"<=", "<"}) == "<",
                                   bound.required("value").number(positive).value_or(0),
                                   bound.required("unit").text()});
    }
    return workload;
}

ServingRecord decodeRun(const Field& spec, const Field& metadata) {
    constexpr std::array<std::string_view, 3> statuses{"valid", "invalid", "incomplete_evidence"};
    const Field topology = spec.required("topology");
    const Field harness = spec.required("harness");
    ServingRecord run{
        .model = spec.required("modelDigest").digest().value_or(Digest()),
        .configuration = spec.required("configurationDigest").digest().value_or(Digest()),
        .workload = spec.required("workloadDigest").digest().value_or(Digest()),
        .topology = {topology.optional("acceleratorVendor").optionalText(),
                     topology.required("acceleratorModel").text(),
                     topology.required("acceleratorsPerNode").integer(plausibleCount).value_or(1),
                     topology.required("nodeCount").integer(plausibleCount).value_or(1),
                     topology.optional("interconnect").optionalText()},
        .harness = harness.required("name").text(),
        .round = harness.required("version").text(),
        .placement = spec.optional("placement").optionalText(),
        .qualityPolicy = spec.required("qualityPolicy").text(),
        .status = static_cast<ServingStatus>(spec.required("status").indexIn(statuses).value_or(0)),
        .observedAt = spec.required("observedAt").instant().value_or(Instant())};
    for (const auto& item : spec.required("measurements").items(1)) {
        run.measurements.push_back({item.required("metric").text(), item.required("statistic").text(),
                                    item.required("unit").text(),
                                    item.required("value").number().value_or(0)});
    }
    if (const Field native = spec.optional("sourceNative")) {
        run.entry = {native.required("source").text(),   native.required("benchmark").text(),
                     native.required("scenario").text(), native.required("division").text(),
                     native.required("category").text(), native.required("externalId").text()};
    }
    for (const auto& caveat : spec.optional("caveats").items()) {
        run.caveats.push_back(caveat.text());
    }
    // KernelIndex titles a run "Submitter · benchmark · Scenario".
    const auto title = metadata.optional("title").optionalText().value_or(metadata.required("name").text());
    run.submitter = title.substr(0, title.find(dotSeparator));
    for (const auto& reference : metadata.optional("sourceRefs").items()) {
        run.links.push_back(reference.required("url").text());
    }
    return run;
}

} // namespace

const Measurement* ServingRecord::throughput() const {
    const auto found = std::ranges::find_if(
        measurements, [](const Measurement& one) { return one.metric == servingMetric; });
    return found != measurements.end() ? &*found : nullptr;
}

std::optional<ServingManifest> decodeServing(const Field& field, const Manifest& envelope) {
    const auto earlierErrors = field.findings().errors.size();
    const Field spec = field.required("spec");
    ServingManifest manifest{envelope.digest, envelope.json};
    switch (envelope.kind) {
    case Kind::ModelRevision:
        manifest.spec = ServedModel{spec.required("model").text(),
                                    spec.optional("tokenizer").optional("name").optionalText()};
        break;
    case Kind::ServingStackRevision:
        manifest.spec = ServingStack{spec.required("project").required("name").text(),
                                     spec.required("revision").optional("version").optionalText()};
        break;
    case Kind::ServingConfiguration:
        manifest.spec = decodeConfiguration(spec);
        break;
    case Kind::ServingWorkload:
        manifest.spec = decodeWorkload(spec);
        break;
    case Kind::ServingRun:
        manifest.spec = decodeRun(spec, field.required("metadata"));
        break;
    default:
        field.fail(fmt::format("a serving manifest belongs here, not one of kind {}", nameOf(envelope.kind)));
    }
    return field.findings().errors.size() == earlierErrors ? std::optional(std::move(manifest))
                                                           : std::nullopt;
}

std::string cohortKeyBytes(const ServingRecord& run, const ServedModel& model,
                           const ServingWorkload& workload) {
    std::set<std::string> metrics;
    for (const auto& measurement : run.measurements) {
        metrics.insert(measurement.metric.string() + "·" + measurement.statistic.string());
    }
    const Topology& topology = run.topology;
    const auto protocol =
        fmt::format("{}/{}/{}/{}/{}", run.harness, run.round, run.placement.value_or("unspecified"),
                    workload.streaming ? "streaming" : "non_streaming", workload.loadGeneration);
    const auto hardware =
        fmt::format("{}/{}/{}x{}/{}", topology.vendor.value_or("unknown"), topology.accelerator,
                    topology.perNode, topology.nodes, topology.interconnect.value_or("unspecified"));
    return fmt::format(R"({{"metricSetKey":{},"modelDigest":"{}","protocolKey":{},"qualityPolicy":{},)"
                       R"("tokenizer":{},"topologyKey":{},"workloadDigest":"{}"}})",
                       canonicalString(joined({metrics.begin(), metrics.end()}, ",")), run.model.text(),
                       canonicalString(protocol), canonicalString(run.qualityPolicy),
                       model.tokenizer ? canonicalString(*model.tokenizer) : "null",
                       canonicalString(hardware), run.workload.text());
}

} // namespace ks
