#include "tests/support/serving_fixtures.h"

namespace ks::test {
namespace {

Json manifestOf(const char* kind, const Json& spec) {
    return {{"apiVersion", "kernelindex.dev/v1alpha1"},
            {"kind", kind},
            {"metadata", {{"name", "toy"}}},
            {"spec", spec}};
}

Json model() {
    return manifestOf("ModelRevision", {{"model", "Toy LM"}, {"tokenizer", {{"name", "toy-bpe"}}}});
}

Json load() {
    const Json bound{
        {"metric", "ttft_ms"}, {"statistic", "p99"}, {"operator", "<="}, {"value", 450}, {"unit", "ms"}};
    return manifestOf("ServingWorkload",
                      {{"streaming", true}, {"loadGeneration", "open_loop"}, {"slo", Json::array({bound})}});
}

Json stack() {
    return manifestOf("ServingStackRevision",
                      {{"project", {{"name", "Toy server"}}}, {"revision", {{"version", "1"}}}});
}

Json configuration() {
    return manifestOf("ServingConfiguration",
                      {{"stackDigest", digestOf(stack())}, {"options", {{"system", "Toy rack"}}}});
}

} // namespace

Json Served::manifest() const {
    const Json throughput{{"metric", "output_token_throughput_tps"},
                          {"unit", "tokens_s"},
                          {"statistic", "reported"},
                          {"value", tokensPerSecond + 0.25}};
    Json run = manifestOf(
        "ServingRun",
        {{"modelDigest", digestOf(model())},
         {"configurationDigest", digestOf(configuration())},
         {"workloadDigest", digestOf(load())},
         {"topology", {{"acceleratorModel", accelerator}, {"acceleratorsPerNode", count}, {"nodeCount", 1}}},
         {"harness", {{"name", "toygen"}, {"version", round}}},
         {"qualityPolicy", "toy_99"},
         {"status", status},
         {"measurements", Json::array({throughput})},
         {"observedAt", "2026-03-01T00:00:00Z"},
         {"sourceNative",
          {{"source", "toy-serving"},
           {"benchmark", "toy-lm-99"},
           {"scenario", "server"},
           {"division", "closed"},
           {"category", "datacenter"},
           {"externalId", "entry of " + submitter}}}});
    run["metadata"]["title"] = submitter + " · toy-lm-99 · Server";
    return run;
}

std::string Served::key() const {
    const Json parts{
        {"modelDigest", digestOf(model())},
        {"workloadDigest", digestOf(load())},
        {"qualityPolicy", "toy_99"},
        {"tokenizer", "toy-bpe"},
        {"protocolKey", "toygen/" + round + "/unspecified/streaming/open_loop"},
        {"topologyKey", "unknown/" + accelerator + "/" + std::to_string(count) + "x1/unspecified"},
        {"metricSetKey", "output_token_throughput_tps·reported"}};
    return Digest::of(parts.dump()).text();
}

std::vector<Json> servingRows(const std::vector<Served>& runs, const std::string& date) {
    const auto when = date + "T00:00:00.000Z";
    std::vector<Json> rows{{{"table", "sources"},
                            {"row",
                             {{"id", "served"},
                              {"slug", "toy-serving"},
                              {"name", "Toy Serving"},
                              {"policy", {{"attribution", "Toy Serving™ is a fictional mark"}}}}}}};
    const auto add = [&](const char* table, const char* column, const Json& manifest) -> Json& {
        rows.push_back(
            {{"table", table},
             {"row", {{"manifest", manifest}, {column, digestOf(manifest)}, {"createdAt", when}}}});
        return rows.back()["row"];
    };
    // Before what they refer to, as any order must do.
    for (const auto& run : runs) {
        Json& row = add("serving_runs", "runDigest", run.manifest());
        row.update(
            {{"cohortKey", run.key()}, {"sourceId", "served"}, {"publishedAt", "2026-03-02T00:00:00.000Z"}});
        row.update(run.columns);
    }
    add("model_revisions", "modelDigest", model());
    add("serving_workloads", "workloadDigest", load());
    add("serving_stack_revisions", "stackDigest", stack());
    add("serving_configurations", "configurationDigest", configuration());
    return rows;
}

} // namespace ks::test
