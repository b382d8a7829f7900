#include "models/library/submission_export.h"

#include "models/analysis/sol_score.h"
#include "models/formats/manifest_writing.h"
#include "models/records/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

constexpr std::string_view comparator = "harness_reported";

void addIfGiven(JsonObject& object, std::string_view key, const auto& value) {
    if (value) {
        object.add(key, value);
    }
}

std::optional<std::string> textNamed(const std::vector<TrialDetail>& details, std::string_view name) {
    const auto found = std::ranges::find(details, name, &TrialDetail::name);
    return found != details.end() ? std::optional(shortened(found->text, 100)) : std::nullopt;
}

Manifest protocolOf(const Trial& trial) {
    const auto name = trial.harness.value_or("harness not named in the traces");
    auto harness = JsonObject().add("name", name);
    if (trial.harnessVersion) {
        harness.add("version", shortened(*trial.harnessVersion, 100));
    }
    return makeManifest(
        Kind::BenchmarkProtocol, metadataOf(trial.harness.value_or("trace-harness"), name),
        JsonObject()
            .add("harness", harness)
            .add("measurement", JsonObject()
                                    .add("timer", tokenOf(trial.timer.value_or("harness_reported")))
                                    .add("primaryStatistic", "median")));
}

Manifest environmentOf(const Trial& trial, const Hardware& hardware) {
    JsonObject software;
    addIfGiven(software, "driver", textNamed(trial.details, "driver"));
    addIfGiven(software, "cudaToolkit", textNamed(trial.libraries, "cuda"));
    if (const auto torch = textNamed(trial.libraries, "torch")) {
        software.add("framework", JsonObject().add("name", "pytorch").add("version", torch));
    }
    JsonObject libraries;
    for (const auto& [name, version] : trial.libraries) {
        if (name != "cuda" && name != "torch") {
            libraries.add(tokenOf(name), shortened(version, 100));
        }
    }
    return makeManifest(
        Kind::ExecutionEnvironment, metadataOf(hardware.product, hardware.product),
        JsonObject().add("hardware", hardware.json()).add("software", software.add("libraries", libraries)));
}

Manifest implementationOf(const Trial& trial, const Submitter& submitter, const Manifest& operation,
                          const Hardware& hardware) {
    auto revision = JsonObject().add("version", shortened(trial.solution, 100));
    addIfGiven(revision, "repository", submitter.repository);
    addIfGiven(revision, "commit", submitter.commit);
    JsonObject licensing;
    addIfGiven(licensing, "declared", submitter.license);
    return makeManifest(
        Kind::ImplementationRevision, metadataOf(trial.title(), trial.title()),
        JsonObject()
            .add("projectRevision", revision)
            .add("operation", JsonObject().add("specDigest", operation.digest))
            .add("callable", JsonObject().add("language", tokenOf(submitter.language.value_or("unknown"))))
            .add("support", hardware.supportOf(std::get<OperationSpec>(operation.spec)))
            .add("licensing", licensing));
}

Manifest newCase(const Trial& trial, const TrialCase& item, const Manifest& operation) {
    const auto& spec = std::get<OperationSpec>(operation.spec);
    Axes axes = item.axes;
    JsonObject stated;
    for (auto& axis : axes) {
        axis.name = lowered(axis.name);
        stated.add(axis.name, axis.value);
    }
    axes = completedAxes(axes, spec.summary.constants, spec.summary.derived);
    JsonObject tensors;
    for (const auto& input : spec.inputs) {
        std::vector<std::int64_t> shape;
        for (const auto& size : input.shape) {
            const auto value = evaluateAxes(size, axes);
            if (!value) {
                throw InvalidManifest(
                    fmt::format("the case {} gives no value for the axis {}", describeAxes(item.axes), size));
            }
            shape.push_back(*value);
        }
        if (!shape.empty()) {
            tensors.add(input.name, JsonObject().add("shape", shape).add("dtype", input.dtype));
        }
    }
    const auto title = joined({trial.operation, describeAxes(item.axes)});
    return makeManifest(Kind::WorkloadCase, metadataOf(title, title),
                        JsonObject()
                            .add("operationSpecDigest", operation.digest)
                            .add("axes", stated)
                            .add("tensors", tensors)
                            .add("correctness", JsonObject().add("comparator", comparator)));
}

JsonObject resultOf(const TrialCase& item) {
    const bool untimed = item.status == Status::Passed && !item.passed();
    auto spec = JsonObject().add("status", nameOf(untimed ? Status::IncompleteEvidence : item.status));
    auto correctness = JsonObject().add("comparator", comparator);
    addIfGiven(correctness, "maximumAbsoluteError", item.maxAbsoluteError);
    addIfGiven(correctness, "maximumRelativeError", item.maxRelativeError);
    spec.add("correctness", correctness);
    if (item.passed()) {
        auto timing = JsonObject().add("primaryStatistic", "median");
        auto latency = JsonObject().add("median", std::round(*item.latencyNs));
        if (item.samplesNs.size() > 1) {
            timing.add("samples", std::int64_t{std::ssize(item.samplesNs)});
            latency.add("minimum", std::round(std::ranges::min(item.samplesNs)))
                .add("maximum", std::round(std::ranges::max(item.samplesNs)));
        }
        spec.add("timing", timing.add("latencyNs", latency));
    }
    return spec;
}

JsonObject suiteResultOf(const Assessment& assessment) {
    std::vector<double> times;
    for (const auto& item : assessment.cases) {
        if (item.place) {
            times.push_back(*item.measured->latencyNs);
        }
    }
    return JsonObject()
        .add("status", nameOf(Status::Passed))
        .add("measurements", std::vector{JsonObject()
                                             .add("metric", "latency")
                                             .add("statistic", "geomean")
                                             .add("unit", "ns")
                                             .add("value", std::round(geometricMean(times).value_or(0)))});
}

class SubmissionWriter {
public:
    SubmissionWriter(const Library& library, const Assessment& assessment, const Submitter& submitter)
        : library_(library), assessment_(assessment), trial_(*assessment.trial),
          operation_(stored(assessment.suite != nullptr ? *assessment.suite->operation
                                                        : assessment.operation->definitions.back()->digest)),
          hardware_(Hardware::named(trial_.gpu.value_or(""))), protocol_(protocolOf(trial_)),
          environment_(environmentOf(trial_, hardware_)),
          implementation_(implementationOf(trial_, submitter, operation_, hardware_)) {}

    std::string text(const Submitter& submitter) {
        auto spec = JsonObject().add("name", submitter.project);
        addIfGiven(spec, "repository", submitter.repository);
        const auto project =
            makeManifest(Kind::SoftwareProject, metadataOf(submitter.project, submitter.project), spec);
        for (const auto& item : trial_.cases) {
            addRun(workloadOf(item), describeAxes(item.axes), resultOf(item));
        }
        if (assessment_.complete) {
            addRun(stored(assessment_.suite->digest), "suite", suiteResultOf(assessment_));
        }
        const auto implementation =
            JsonObject().add("projectSlug", project.name).addRaw("manifest", implementation_.json);
        return spacedJson(JsonObject()
                              .addRaw("projects", '[' + project.json + ']')
                              .addRaw("operations", '[' + operation_.json + ']')
                              .addRaw("workloads", '[' + joined(workloads_, ",") + ']')
                              .add("implementations", std::vector{implementation})
                              .add("runs", runs_)
                              .text()) +
               '\n';
    }

private:
    Manifest stored(const Digest& digest) const {
        const auto json = library_.manifestJson(digest);
        auto manifest = StoredManifest::from(json ? *json : "");
        if (!manifest.decoded || manifest.computed != digest) {
            throw InvalidManifest(json ? fmt::format("the manifest {} is missing or damaged", digest.brief())
                                       : json.error().message);
        }
        return std::move(*manifest.decoded);
    }

    /// The published case, where just one has these axes.
    Manifest workloadOf(const TrialCase& item) const {
        std::vector<const Workload*> found;
        std::ranges::copy_if(assessment_.operation->cases, std::back_inserter(found),
                             [&](const Workload* workload) {
                                 return workload->operation == operation_.digest &&
                                        isCaseOf(item.axes, workload->cases.front(),
                                                 assessment_.operation->definitionOf(*workload));
                             });
        return found.size() == 1 ? stored(found.front()->digest) : newCase(trial_, item, operation_);
    }

    void addRun(const Manifest& workload, const std::string& label, JsonObject spec) {
        if (std::ranges::count(workloads_, workload.json) == 0) {
            workloads_.push_back(workload.json);
        }
        const auto run = makeManifest(Kind::BenchmarkRun,
                                      metadataOf(fmt::format("run-{}-{}", runs_.size() + 1, trial_.title()),
                                                 joined({trial_.title(), label})),
                                      spec.add("implementationDigest", implementation_.digest)
                                          .add("workloadDigest", workload.digest)
                                          .add("protocolDigest", protocol_.digest)
                                          .add("environmentDigest", environment_.digest)
                                          .add("observedAt", trial_.observedAt));
        runs_.push_back(JsonObject()
                            .addRaw("run", run.json)
                            .addRaw("protocol", protocol_.json)
                            .addRaw("environment", environment_.json));
    }

    const Library& library_;
    const Assessment& assessment_;
    const Trial& trial_;
    Manifest operation_;
    Hardware hardware_;
    Manifest protocol_;
    Manifest environment_;
    Manifest implementation_;
    std::vector<std::string> workloads_;
    std::vector<JsonObject> runs_;
};

} // namespace

Result<std::string> submissionOf(const Library& library, const Assessment& assessment,
                                 const Submitter& submitter) {
    const auto refusal = [&](const std::string& cause) {
        return Problem{.message = fmt::format("trial {} can't be exported: {}", assessment.trial->id, cause)};
    };
    if (assessment.operation == nullptr) {
        return refusal(fmt::format(
            "the library has no operation called {}. Import the catalog, or its leaderboard reply",
            assessment.trial->operation));
    }
    if (!assessment.trial->gpu || !assessment.trial->observedAt) {
        return refusal(assessment.trial->gpu ? "its traces have no date" : "its traces name no GPU");
    }
    if (trimmed(submitter.project).empty()) {
        return refusal("a submission needs the name of your project");
    }
    try {
        return SubmissionWriter(library, assessment, submitter).text(submitter);
    } catch (const InvalidManifest& invalid) {
        return refusal(invalid.what());
    }
}

} // namespace ks
