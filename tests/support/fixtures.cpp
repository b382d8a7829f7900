#include "tests/support/fixtures.h"

#include "models/base/text.h"

#include <fstream>
#include <set>
#include <sstream>

namespace ks::test {
namespace {

Json manifest(const char* kind, const std::string& name, const Json& spec) {
    return {{"apiVersion", "kernelindex.dev/v1alpha1"},
            {"kind", kind},
            {"metadata", {{"name", name}}},
            {"spec", spec}};
}

std::string hashOf(const Json& value) {
    return Digest::of(value.dump()).text();
}

} // namespace

Json operation(const std::string& name) {
    Json result = manifest("OperationSpec", "toy-operation", Json::parse(R"({
        "family": "toy", "axes": {"rows": {"role": "variable", "type": "integer"}},
        "inputs": [{"name": "x", "tensor": {"shape": ["rows", 8], "dtype": "bf16"}}],
        "outputs": [{"name": "y", "scalar": {"dtype": "fp32"}}],
        "semantics": {"mutation": "none", "determinism": "unspecified"}})"));
    result["metadata"]["title"] = result["spec"]["semantics"]["expression"] = name;
    return result;
}

Json workload(const Json& operation, int rows) {
    return manifest("WorkloadCase", "toy-case",
                    {{"operationSpecDigest", digestOf(operation)},
                     {"axes", {{"rows", rows}}},
                     {"tensors", {{"x", {{"shape", {rows, 8}}, {"dtype", "bf16"}}}}},
                     {"correctness", {{"comparator", "close"}}}});
}

Json protocol(const std::string& version) {
    return manifest("BenchmarkProtocol", "toy-protocol",
                    {{"harness", {{"name", "Toy harness"}, {"version", version}}},
                     {"measurement", {{"timer", "events"}, {"primaryStatistic", "mean"}}}});
}

Json environment(const std::string& product) {
    return manifest("ExecutionEnvironment", "toy-gpu",
                    {{"hardware", {{"vendor", "toy"}, {"product", product}, {"architecture", "toy_1"}}},
                     {"software", Json::object()}});
}

std::string digestOf(const Json& manifest) {
    return hashOf(
        {{"apiVersion", manifest["apiVersion"]}, {"kind", manifest["kind"]}, {"spec", manifest["spec"]}});
}

Json Entry::implementation() const {
    Json result =
        manifest("ImplementationRevision", "toy-kernel",
                 {{"projectRevision", {{"version", author}, {"repository", "https://example.invalid/toy"}}},
                  {"operation", {{"specDigest", digestOf(test::operation(operation))}}},
                  {"callable", {{"language", "cuda"}}},
                  {"support", {{"hardwareArchitectures", {"toy_1"}}, {"dtypes", {"bf16"}}}},
                  {"licensing", Json::object()}});
    result["metadata"]["title"] = author + " · " + operation;
    return result;
}

Json Entry::bundle() const {
    Json run = manifest("BenchmarkRun", "toy-run",
                        {{"implementationDigest", digestOf(implementation())},
                         {"workloadDigest", digestOf(workload(test::operation(operation), rows))},
                         {"protocolDigest", digestOf(protocol(stack))},
                         {"environmentDigest", digestOf(environment(gpu))},
                         {"status", "passed"},
                         {"timing", {{"primaryStatistic", "mean"}, {"latencyNs", {{"mean", latencyNs}}}}},
                         {"sourceNative", {{"source", source}, {"benchmark", operation}}},
                         {"observedAt", date + "T12:00:00Z"}});
    run["metadata"]["title"] = author + " · " + operation;
    if (score) {
        run["spec"]["sourceNative"]["metrics"]["sol_score"] = *score;
    }
    run["spec"].merge_patch(spec);
    return {{"run", run}, {"protocol", protocol(stack)}, {"environment", environment(gpu)}};
}

Digest Entry::digest() const {
    return Digest::parse(digestOf(bundle()["run"])).value();
}

std::string Entry::key() const {
    const Json run = bundle()["run"]["spec"];
    const std::string metric = run.contains("timing") ? "latency:mean:ns" : "none";
    return hashOf({{"v", 1},
                   {"operation", digestOf(test::operation(operation))},
                   {"workload", run["workloadDigest"]},
                   {"protocol", run["protocolDigest"]},
                   {"environment", run["environmentDigest"]},
                   {"correctness", hashOf({{"correctness", {{"comparator", "close"}}}})},
                   {"metric", metric}});
}

std::string Entry::id() const {
    return "01aa0000-0000-7000-8000-" + digest().brief();
}

std::string Entry::page(int rank) const {
    return fmt::format(
        "Run 01aa0000 · KernelIndex\n\nPrimary measurement\n\nRank {0} in its comparison group · strict\n\n"
        "Identity\n\nimplementationtoy kernel\n\nproject{1}\n\nrevisionr7\n\nworkloadrows = {2}\n\n"
        "comparison key{3:.23}…\n\nsourceToy Board\n\n{4:.30}…\n\nCorrectness\n\n"
        "Canonical manifest\n\nShow manifest\n\n{5}\n\n"
        "Published 2026-04-02 · Toy BoardAll results for Toy product →JSON",
        rank, author, rows, key(), digest().text(), bundle().dump(2));
}

std::vector<Json> exportRows(const std::vector<Entry>& entries, const std::string& date) {
    std::vector<Json> rows;
    std::set<std::string> seen;
    const auto add = [&](const char* table, const Json& row) {
        if (seen.insert(row.dump()).second) {
            rows.push_back({{"table", table}, {"row", row}});
        }
    };
    for (const auto& entry : entries) {
        const Json op = operation(entry.operation);
        const Json work = workload(op, entry.rows);
        const std::string slug = "toy-" + Digest::of(entry.author).brief();
        add("sources", {{"id", "s-" + entry.source},
                        {"slug", entry.source},
                        {"name", "Toy Board"},
                        {"policy",
                         {{"attribution", "The Toy Board makers"},
                          {"license", "CC0-1.0"},
                          {"url", "https://example.invalid/board"}}}});
        add("projects", {{"id", "p-" + slug},
                         {"slug", slug},
                         {"name", entry.author},
                         {"manifest", manifest("SoftwareProject", slug, {{"name", slug}})}});
        add("operations", {{"name", entry.operation},
                           {"tags", {"toy", "model:none"}},
                           {"semanticDigest", digestOf(op)},
                           {"manifest", op}});
        add("workloads", {{"workloadDigest", digestOf(work)}, {"manifest", work}});
        add("implementations", {{"projectId", "p-" + slug},
                                {"implementationDigest", digestOf(entry.implementation())},
                                {"manifest", entry.implementation()}});
        Json run{{"id", entry.id()},
                 {"runDigest", entry.digest().text()},
                 {"comparisonKey", entry.key()},
                 {"sourceId", "s-" + entry.source},
                 {"publishedAt", date + "T00:00:00.000Z"},
                 {"retractedAt", nullptr},
                 {"manifest", entry.bundle()}};
        run.merge_patch(entry.columns);
        add("benchmark_runs", run);
    }
    return rows;
}

std::string jsonLines(const std::vector<Json>& rows) {
    std::string text;
    for (const auto& row : rows) {
        text += row.dump() + '\n';
    }
    return text;
}

std::string exportOf(const std::vector<Entry>& entries, const std::string& date) {
    return jsonLines(exportRows(entries, date));
}

Shelf::Shelf() : library_(std::move(*Library::inMemory())), snapshot_(*library_.catalog().snapshot()) {}

Shelf::Shelf(const std::vector<Entry>& entries) : Shelf() {
    if (!add(exportOf(entries)).problems.empty()) {
        throw std::runtime_error(problems());
    }
}

const ImportReport& Shelf::add(const Input& input) {
    report_ = library_.import({&input, 1});
    snapshot_ = *library_.catalog().snapshot();
    return report_;
}

std::string Shelf::problems() const {
    std::string text;
    for (const auto& problem : report_.problems) {
        text += fmt::format("{}: {}\n", problem.line.value_or(0), problem.message);
    }
    return text;
}

const Run& Shelf::operator[](const Entry& entry) const {
    const Run* run = snapshot_->find(entry.digest());
    if (run == nullptr) {
        throw std::runtime_error("the run is not in the library; " + problems());
    }
    return *run;
}

TempFolder::TempFolder() {
    auto name = (std::filesystem::temp_directory_path() / "kernelscope tést XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("no temporary folder");
    }
    path_ = name;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << content;
    return path(name);
}

std::string readFile(const std::filesystem::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

std::string realData(const std::string& name) {
    const char* folder = std::getenv("KERNELSCOPE_REAL_DATA");
    return folder != nullptr && *folder != '\0' ? std::string(folder) + "/" + name : "";
}

std::string realExport() {
    return realData("catalog/catalog-2026-08-16-0022af0b.jsonl.zst");
}

} // namespace ks::test
