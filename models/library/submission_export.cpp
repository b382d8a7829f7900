#include "models/library/submission_export.h"

#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "models/catalog/sol_score.h"
#include "models/formats/manifest_writing.h"
#include "models/library/catalog_store.h"
#include "models/trials/assessor.h"
#include "models/trials/shareable.h"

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

/// KernelIndex knows one source to an implementation. Several files become one text, each under its name.
std::optional<SourceFile> sourceOf(const Trial& trial, const Submitter& submitter) {
    const auto files = submitter.withSource ? shareableSources(trial) : std::vector<SourceFile>();
    if (files.size() <= 1) {
        return files.empty() ? std::nullopt : std::optional(files.front());
    }
    SourceFile all{"sources.txt"};
    for (const auto& file : files) {
        all.content += fmt::format("==> {} <==\n{}\n", file.path, file.content);
    }
    return all;
}

Manifest implementationOf(const Trial& trial, const Submitter& submitter, const Manifest& operation,
                          const Hardware& hardware) {
    auto revision = JsonObject().add("version", shortened(trial.solution, 100));
    addIfGiven(revision, "repository", submitter.repository);
    addIfGiven(revision, "commit", submitter.commit);
    JsonObject licensing;
    addIfGiven(licensing, "declared", submitter.license);
    JsonObject spec;
    if (const auto source = sourceOf(trial, submitter)) {
        if (source->content.empty() || !isValidUtf8(source->content)) {
            throw InvalidManifest("its source is empty, or not UTF-8");
        }
        spec.add("source", JsonObject()
                               .add("contentDigest", Digest::of(source->content))
                               .add("fileName", shortened(source->path, 200))
                               .add("sizeBytes", std::int64_t{std::ssize(source->content)}));
    }
    return makeManifest(
        Kind::ImplementationRevision, metadataOf(trial.title(), trial.title()),
        spec.add("projectRevision", revision)
            .add("operation", JsonObject().add("specDigest", operation.digest))
            .add("callable", JsonObject().add("language", tokenOf(submitter.language.value_or("unknown"))))
            .add("support", hardware.supportOf(std::get<OperationSpec>(operation.spec)))
            .add("licensing", licensing));
}

Manifest newCase(const Trial& trial, const TrialCase& item, const Manifest& operation) {
    const auto& spec = std::get<OperationSpec>(operation.spec);
    Axes axes;
    JsonObject stated;
    for (const auto& parameter : item.parameters) {
        // A workload's axes are whole numbers. Its title names the other parameters.
        if (const auto value = parameter.wholeNumber()) {
            stated.add(axes.emplace_back(AxisValue{lowered(parameter.name), *value}).name, *value);
        }
    }
    axes = completedAxes(axes, spec.summary.constants, spec.summary.derived);
    JsonObject tensors;
    for (const auto& input : spec.inputs) {
        std::vector<std::int64_t> shape;
        for (const auto& size : input.shape) {
            const auto value = evaluateAxes(size, axes);
            if (!value) {
                throw InvalidManifest(fmt::format("the case {} gives no value for the axis {}",
                                                  describeParameters(item.parameters), size));
            }
            shape.push_back(*value);
        }
        if (!shape.empty()) {
            tensors.add(input.name, JsonObject().add("shape", shape).add("dtype", input.dtype));
        }
    }
    const auto title = joined({trial.operation, describeParameters(item.parameters)});
    return makeManifest(Kind::WorkloadCase, metadataOf(title, title),
                        JsonObject()
                            .add("operationSpecDigest", operation.digest)
                            .add("axes", stated)
                            .add("tensors", tensors)
                            .add("correctness", JsonObject().add("comparator", comparator)));
}

JsonObject resultOf(const TrialCase& item) {
    const bool timed = item.passed() && item.medianNs;
    const bool untimed = item.status == Status::Passed && !timed;
    auto spec = JsonObject().add("status", nameOf(untimed ? Status::IncompleteEvidence : item.status));
    auto correctness = JsonObject().add("comparator", comparator);
    addIfGiven(correctness, "maximumAbsoluteError", item.valueOf(quantities::maxAbsoluteError));
    addIfGiven(correctness, "maximumRelativeError", item.valueOf(quantities::maxRelativeError));
    spec.add("correctness", correctness);
    if (timed) {
        auto timing = JsonObject().add("primaryStatistic", "median");
        auto latency = JsonObject().add("median", std::round(*item.medianNs));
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
            times.push_back(*item.measured->timeNs());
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
          operation_(stored(assessment.link->suite != nullptr
                                ? *assessment.link->suite->operation
                                : assessment.link->operation->definitions.back()->digest)),
          hardware_(Hardware::named(trial_.gpu.value_or(""))), protocol_(protocolOf(trial_)),
          environment_(environmentOf(trial_, hardware_)),
          implementation_(implementationOf(trial_, submitter, operation_, hardware_)) {}

    std::string text(const Submitter& submitter) {
        auto spec = JsonObject().add("name", submitter.project);
        addIfGiven(spec, "repository", submitter.repository);
        const auto project =
            makeManifest(Kind::SoftwareProject, metadataOf(submitter.project, submitter.project), spec);
        for (const auto& item : trial_.cases) {
            addRun(workloadOf(item), describeParameters(item.parameters), resultOf(item));
        }
        if (assessment_.complete) {
            addRun(stored(assessment_.link->suite->digest), "suite", suiteResultOf(assessment_));
        }
        auto implementation =
            JsonObject().add("projectSlug", project.name).addRaw("manifest", implementation_.json);
        if (const auto source = sourceOf(trial_, submitter)) {
            implementation.add("artifacts", std::vector{JsonObject()
                                                            .add("role", "source")
                                                            .add("kind", "source")
                                                            .add("mediaType", "text/plain")
                                                            .add("digest", Digest::of(source->content))
                                                            .add("storage", "inline")
                                                            .add("content", source->content)});
        }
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
        const auto json = library_.catalog().manifestJson(digest);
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
        std::ranges::copy_if(assessment_.link->operation->cases, std::back_inserter(found),
                             [&](const Workload* workload) {
                                 return workload->operation == operation_.digest &&
                                        isCaseOf(item.parameters, workload->cases.front(),
                                                 assessment_.link->operation->definitionOf(*workload));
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
    // Nothing is published under a guess.
    if (assessment.link->guessed()) {
        auto trial = std::make_shared<Trial>(*assessment.trial);
        trial->chosenOperation = trial->statedOperation();
        return assessment.snapshot->operationNamed(*trial->chosenOperation) != nullptr
                   ? submissionOf(
                         library,
                         *Assessor(assessment.snapshot, std::make_shared<const TrialSet>()).assess(trial),
                         submitter)
                   : refusal(fmt::format("its link to {} is a guess. Choose the link first",
                                         assessment.link->problemName));
    }
    if (assessment.link->operation == nullptr) {
        return refusal(fmt::format(
            "the library has no operation called {}. Import the catalog, or its leaderboard reply",
            assessment.trial->statedOperation()));
    }
    if (!assessment.trial->gpu || !assessment.trial->observedAt) {
        return refusal(assessment.trial->gpu ? "its traces have no date" : "its traces name no GPU");
    }
    if (assessment.trial->profiled || assessment.unchecked > 0) {
        return refusal(assessment.trial->profiled ? "a profiler timed it" : "nothing checked its output");
    }
    if (submitter.withSource && assessment.trial->sources.empty()) {
        return refusal("it has no source to include. Attach one first");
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
