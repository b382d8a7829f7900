#include "tests/support/gemm_fixtures.h"

#include "tests/support/board_fixtures.h"

namespace ks::test {
namespace {

Json gemmOperation() {
    Json result = operation(toyGemm);
    result["spec"].update(Json::parse(R"({"family": "gemm",
        "axes": {"m": {"role": "variable", "type": "integer"},
                 "n": {"role": "constant", "type": "integer", "value": 4096},
                 "k": {"role": "constant", "type": "integer", "value": 4096}},
        "inputs": [{"name": "a", "tensor": {"shape": ["m", "k"], "dtype": "fp16"}},
                   {"name": "b", "tensor": {"shape": ["n", "k"], "dtype": "fp16"}}],
        "outputs": [{"name": "c", "tensor": {"shape": ["m", "n"], "dtype": "fp16"}}]})"));
    return result;
}

Json workloadOf(const GemmRun& run) {
    Json result = workload(gemmOperation());
    result["spec"]["axes"] = {{"m", run.m}};
    result["spec"]["tensors"] = {{"a", {{"shape", {run.m, 4096}}, {"dtype", "fp16"}}}};
    return result;
}

Json implementationOf(const GemmRun& run) {
    Json result = Entry{.author = run.author, .operation = toyGemm}.implementation();
    Json& spec = result["spec"];
    spec["operation"]["specDigest"] = digestOf(gemmOperation());
    spec["projectRevision"].erase("repository");
    if (!run.code.empty()) {
        spec["source"] = {{"contentDigest", Digest::of(run.code).text()}, {"fileName", "kernel.py"}};
        result["metadata"]["sourceRefs"] = {{{"url", "https://example.invalid/blob/0123abc/" + run.author}}};
    }
    if (!run.license.empty()) {
        spec["licensing"]["declared"] = run.license;
    }
    return result;
}

Json bundleOf(const GemmRun& run) {
    return Entry{.author = run.author,
                 .latencyNs = run.latencyNs,
                 .operation = toyGemm,
                 .gpu = run.gpu,
                 .spec = {{"workloadDigest", digestOf(workloadOf(run))},
                          {"implementationDigest", digestOf(implementationOf(run))}}}
        .bundle();
}

} // namespace

std::string GemmRun::digest() const {
    return digestOf(bundleOf(*this)["run"]);
}

std::string GemmRun::target() const {
    return "/site/api/v1/implementations/toy-" + author + "?include=source";
}

std::string GemmRun::reply() const {
    return Json{
        {"sourceCode",
         {{"content", code}, {"license", "LicenseRef-Toy"}, {"attribution", {{"text", "Toy Board"}}}}}}
        .dump();
}

std::string gemmExport(const std::vector<GemmRun>& runs) {
    std::vector<Json> rows;
    const auto add = [&](const char* table, Json row) {
        row["createdAt"] = "2026-04-01T00:00:00.000Z";
        rows.push_back({{"table", table}, {"row", row}});
    };
    add("operations", {{"name", toyGemm}, {"manifest", gemmOperation()}});
    for (const auto& run : runs) {
        add("workloads", {{"manifest", workloadOf(run)}});
        add("implementations", {{"slug", "toy-" + run.author}, {"manifest", implementationOf(run)}});
        add("benchmark_runs", {{"manifest", bundleOf(run)}});
    }
    return jsonLines(rows);
}

std::string gemmTraces(const std::string& solution, const std::vector<std::pair<int, double>>& times) {
    std::vector<Json> lines;
    for (const auto& [m, latencyMs] : times) {
        lines.push_back(trace(0, latencyMs));
        lines.back().update(
            {{"definition", toyGemm}, {"solution", solution}, {"workload", {{"axes", {{"M", m}}}}}});
    }
    return jsonLines(lines);
}

Json wideReply(double smallBoundMs, double largeBoundMs) {
    Json reply = problemReply();
    Json& data = reply["data"];
    data["axes"]["width"]["value"] = data["workloads"][0]["axes"]["width"] =
        data["workloads"][1]["axes"]["width"] = 250'000;
    data["workloads"][0]["sol_ms"] = smallBoundMs;
    data["workloads"][1]["sol_ms"] = largeBoundMs;
    data["description"] = "Scales each row of a toy.";
    data["baseline"] = "def run(x, eps):\n    return x * eps  # the toy's secret\n";
    return reply;
}

Json toyDefinition() {
    const Json data = wideReply(0, 0)["data"];
    return {{"name", toyProblem},
            {"hf_id", "toy-town/Toy-1B"},
            {"description", "Scales each row, à la toy."},
            {"axes", data["axes"]},
            {"inputs", data["inputs"]},
            {"outputs", data["outputs"]},
            {"reference", "import os\n\nos.system('touch ran')  # the folder's secret\n"}};
}

std::string toyWorkloads() {
    return jsonLines({{{"uuid", "a"}, {"axes", {{"Rows", 8}}}, {"tolerance", {{"max_atol", 0.123456}}}},
                      {{"uuid", "b"}, {"axes", {{"Rows", 64}}}}});
}

} // namespace ks::test
