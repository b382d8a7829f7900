#include "models/formats/board_mapping.h"

#include "models/base/text.h"
#include "models/formats/manifest_writing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace ks {
namespace {

constexpr std::string_view comparator = "sol_execbench_eval";

/// In the order of canonical JSON.
JsonObject suiteCorrectness() {
    return JsonObject()
        .add("comparator", comparator)
        .add("description", "Correctness must pass on every case in the SOL evaluation stack.");
}

std::vector<JsonObject> mapArguments(const Field& arguments) {
    std::vector<JsonObject> mapped;
    for (const auto& argument : membersInOrder(arguments)) {
        std::vector<std::string> sizes;
        for (const auto& size : argument.nullable("shape").items()) {
            const bool isText = size.value()->type == JsonType::String;
            const auto number = isText ? parseInteger(size.text()) : size.integer();
            sizes.push_back(number ? jsonOf(*number) : jsonOf(lowered(size.value()->text)));
        }
        auto type = JsonObject().add("dtype", dtypeOfTorch(argument.required("dtype").text()));
        if (!sizes.empty()) {
            type.addRaw("shape", '[' + joined(sizes, ",") + ']');
        }
        mapped.push_back(
            JsonObject().add("name", tokenOf(argument.key())).add(sizes.empty() ? "scalar" : "tensor", type));
    }
    return mapped;
}

JsonObject mapAxes(const Field& axes) {
    JsonObject mapped;
    for (const auto& axis : axes.members({})) {
        const auto type = axis.required("type").choice({"var", "const", "expr"});
        auto role = JsonObject().add("type", "integer");
        if (type == "const") {
            role.add("role", "constant").add("value", axis.required("value").integer());
        } else if (type == "expr") {
            role.add("role", "derived").add("expression", lowered(axis.required("expression").text()));
        } else {
            role.add("role", "variable");
        }
        mapped.add(lowered(axis.key()), role);
    }
    return mapped;
}

/// Without the names of the leaderboard's subsets.
std::vector<std::string> mapTags(const Field& tags) {
    constexpr std::string_view model = "model:";
    std::vector<std::string> mapped;
    for (const auto& item : tags.items()) {
        const auto tag = item.text();
        const auto slug = tag.starts_with(model) ? std::string(model) + kebabCase(tag.substr(model.size()))
                                                 : kebabCase(tag);
        if (std::ranges::count(problemLevels, tag) == 0 && !slug.empty() &&
            std::ranges::count(mapped, slug) == 0) {
            mapped.push_back(slug);
        }
    }
    return mapped;
}

/// What the manifests leave out.
ProblemDefinition definitionIn(const Field& data, const std::string& name) {
    // None of it is worth refusing the bounds for.
    Findings ignored;
    const Field lenient(data.value(), ignored);
    ProblemDefinition definition{
        {name}, lenient.nullable("description").optionalText(), lenient.nullable("baseline").optionalText()};
    for (const auto& tag : lenient.nullable("tags").items()) {
        definition.outline.level =
            definition.outline.level ? definition.outline.level : levelCalled(tag.text());
    }
    definition.reference = definition.reference == "" ? std::nullopt : definition.reference;
    return definition;
}

JsonObject mapCase(const Field& workload) {
    auto axes = workload.required("axes").members({});
    // The order of JavaScript's localeCompare.
    std::ranges::stable_sort(axes, {},
                             [](const Field& axis) { return replaced(lowered(axis.key()), "_", " "); });
    JsonObject spelled;
    JsonObject lower;
    for (const auto& axis : axes) {
        spelled.add(axis.key(), axis.integer());
        lower.add(lowered(axis.key()), axis.integer());
    }
    const auto uuid = workload.nullable("uuid").text();
    return JsonObject()
        .add("externalId", uuid.empty() ? Digest::of(spelled.text()).brief() : uuid)
        .add("axes", lower);
}

std::vector<double> timesNs(const std::vector<Field>& workloads, const char* key) {
    std::vector<double> times;
    for (const auto& workload : workloads) {
        const auto time = toNanoseconds(workload.nullable(key).number(notNegative).value_or(-1), "ms");
        if (time >= 0.0) {
            times.push_back(*time);
        }
    }
    // All zeros stand for figures that nobody has measured.
    const bool stated = std::ranges::any_of(times, [](double time) { return time > 0; });
    return stated && times.size() == workloads.size() ? times : std::vector<double>();
}

Manifest protocolOf(const std::string& stack) {
    return makeManifest(
        Kind::BenchmarkProtocol,
        metadataOf("sol-execbench-leaderboard-" + stack, "SOL-ExecBench evaluation stack " + stack),
        JsonObject()
            .add("harness", JsonObject().add("name", "SOL-ExecBench evaluation stack").add("version", stack))
            .add("measurement", JsonObject().add("timer", "harness_reported").add("primaryStatistic", "mean"))
            .add("correctness", JsonObject()
                                    .add("reference", "definition reference implementation")
                                    .add("comparator", comparator))
            .add("comparability",
                 JsonObject()
                     .add("family", "sol_execbench_leaderboard")
                     .add("notes", "Suite-mean latency and SOL-Score as published by the SOL-ExecBench "
                                   "leaderboard. Comparable only within one definition, GPU type, and "
                                   "evaluation stack version.")));
}

Manifest environmentOf(const std::string& gpu, const std::string& stack) {
    const auto hardware = Hardware::named(gpu);
    return makeManifest(
        Kind::ExecutionEnvironment,
        metadataOf(fmt::format("sol-execbench-{}-{}", gpu, stack),
                   fmt::format("SOL-ExecBench {}, stack {}", hardware.product, stack)),
        JsonObject()
            .add("hardware", hardware.json())
            .add("software", JsonObject().add("libraries", JsonObject().add("evaluation_stack", stack))));
}

JsonObject metricsOf(const BoardEntry& entry) {
    JsonObject metrics;
    for (const auto& [name, value] : {std::pair{"latency_ms", entry.latencyMs},
                                      {"sol_score", entry.solScore},
                                      {"avg_speedup", entry.speedup},
                                      {"fast_1_count", entry.fasterCases},
                                      {"fast_1_total", entry.totalCases}}) {
        if (value) {
            metrics.add(name, value);
        }
    }
    return metrics;
}

} // namespace

std::string dtypeOfTorch(const std::string& name) {
    static const std::map<std::string, std::string> names{
        {"bfloat16", "bf16"},       {"float16", "fp16"},           {"float32", "fp32"},
        {"float64", "fp64"},        {"float8_e4m3fn", "fp8_e4m3"}, {"float8_e5m2", "fp8_e5m2"},
        {"float4_e2m1", "fp4_e2m1"}};
    const auto found = names.find(name);
    return found != names.end() ? found->second : tokenOf(name);
}

std::vector<Field> membersInOrder(const Field& object) {
    auto members = object.members({});
    std::ranges::sort(members, std::less(), &Field::value);
    return members;
}

const Digest& boardCorrectness() {
    static const Digest digest = Digest::of(JsonObject().add("correctness", suiteCorrectness()).text());
    return digest;
}

std::optional<MappedProblem> mapProblem(const Field& data) {
    const auto workloads = data.required("workloads").items(1);
    BoardProblem problem{.kernelId = data.required("id").integer(notNegative).value_or(0),
                         .name = data.required("name").text(rules::upTo(200)),
                         .baselinesNs = timesNs(workloads, "baseline_latency_ms"),
                         .boundsNs = timesNs(workloads, "sol_ms")};
    if (data.nullable("sol_is_dummy").boolean().value_or(false)) {
        problem.boundsNs.clear();
    }
    for (const auto& gpu : data.nullable("gpu_types").items()) {
        problem.gpuTypes.push_back(printable(gpu.text()));
    }
    const auto tags = mapTags(data.nullable("tags"));
    const auto family =
        std::ranges::find_if(tags, [](const std::string& tag) { return !contains(tag, ":"); });
    const auto spec =
        JsonObject()
            .add("family", family != tags.end() ? *family : "uncategorized")
            .add("axes", mapAxes(data.required("axes")))
            .add("inputs", mapArguments(data.required("inputs")))
            .add("outputs", mapArguments(data.required("outputs")))
            .add("semantics", JsonObject().add("mutation", "none").add("determinism", "unspecified"));
    auto metadata = metadataOf(problem.name, problem.name);
    if (const auto description = data.nullable("description").optionalText()) {
        metadata.add("description", shortened(*description, 2000));
    }
    std::vector<JsonObject> cases;
    std::ranges::transform(workloads, std::back_inserter(cases), mapCase);
    if (!data.findings().errors.empty()) {
        return std::nullopt;
    }

    try {
        auto operation = makeManifest(Kind::OperationSpec, metadata, spec);
        auto suite = makeManifest(
            Kind::WorkloadSuite, metadataOf(problem.name + "-suite", "SOL workload suite: " + problem.name),
            JsonObject()
                .add("operationSpecDigest", operation.digest)
                .add("cases", cases)
                .add("correctness", suiteCorrectness())
                .add("aggregation", JsonObject().add("metric", "latency").add("statistic", "mean")));
        problem.suite = suite.digest;
        const OperationListing listing{operation.digest, problem.name, tags};
        auto text = definitionIn(data, problem.name);
        return MappedProblem{
            {std::move(operation), std::move(suite)}, listing, std::move(problem), std::move(text)};
    } catch (const InvalidManifest& invalid) {
        data.fail(invalid.what());
        return std::nullopt;
    }
}

BoardSetup mapSetup(const std::string& gpu, const std::string& stack) {
    return {protocolOf(stack), environmentOf(gpu, stack)};
}

MappedEntry mapEntry(const BoardEntry& entry, const BoardDefinition& definition) {
    const auto name = fmt::format("sol-submission-{}", entry.id);
    const auto gpu = entry.gpu.value_or("");
    auto [protocol, environment] = mapSetup(gpu, entry.stack.value_or("unknown"));
    auto implementation = makeManifest(
        Kind::ImplementationRevision,
        metadataOf(name, joined({entry.username, entry.problem}))
            .add("authors", std::vector{JsonObject().add("name", entry.username)}),
        JsonObject()
            .add("projectRevision", JsonObject().add("version", fmt::format("submission-{}", entry.id)))
            .add("operation", JsonObject().add("specDigest", definition.operation.digest))
            .add("callable", JsonObject().add("language", "unknown"))
            .add("licensing", JsonObject())
            .add("support",
                 Hardware::named(gpu).supportOf(std::get<OperationSpec>(definition.operation.spec))));

    auto metadata = metadataOf(name, joined({entry.username, entry.problem, gpu}));
    if (entry.worker) {
        metadata.add("labels", JsonObject().add("worker", entry.worker));
    }
    const auto latency = JsonObject().add("mean", std::round(entry.latencyMs.value_or(0) * 1e6));
    auto run = makeManifest(
        Kind::BenchmarkRun, metadata,
        JsonObject()
            .add("implementationDigest", implementation.digest)
            .add("workloadDigest", definition.suite.digest)
            .add("protocolDigest", protocol.digest)
            .add("environmentDigest", environment.digest)
            .add("status", nameOf(Status::Passed))
            .add("timing", JsonObject().add("primaryStatistic", "mean").add("latencyNs", latency))
            .add("sourceNative", JsonObject()
                                     .add("source", "sol-execbench")
                                     .add("benchmark", entry.problem)
                                     .add("externalId", std::to_string(entry.id))
                                     .add("metrics", metricsOf(entry)))
            .add("observedAt", entry.observedAt));

    // Names in other scripts have no letters to keep, and must not all become one author.
    const auto slug = kebabCase(entry.username);
    return {{std::move(run), std::make_shared<const Manifest>(std::move(protocol)),
             std::make_shared<const Manifest>(std::move(environment))},
            std::move(implementation),
            {"sol-user-" + (slug.empty() ? Digest::of(entry.username).brief() : slug), entry.username}};
}

} // namespace ks
