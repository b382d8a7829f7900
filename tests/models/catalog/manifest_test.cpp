#include "models/base/json_parser.h"
#include "models/catalog/records/manifest.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::HasSubstr;

struct Decoded {
    std::optional<Manifest> manifest;
    std::string errors;
    std::vector<std::string> unknown;
};

Decoded decode(Json json, const char* specPatch = "{}") {
    json["spec"].merge_patch(Json::parse(specPatch));
    JsonParser parser;
    JsonValue* root = *parser.parse(json.dump());
    Findings findings;
    Decoded result{decodeManifest(Field(root, findings))};
    for (const auto& error : findings.errors) {
        result.errors += pointerTo(*root, *error.at).value() + ": " + error.text + "\n";
    }
    for (const auto& field : findings.unknownFields) {
        result.unknown.push_back(field.text);
    }
    return result;
}

Json run() {
    return Entry().bundle()["run"];
}

Json withKind(const char* kind, const char* spec) {
    Json json = protocol();
    json["kind"] = kind;
    json["spec"] = Json::parse(spec);
    return json;
}

Json suite() {
    Json json = withKind("WorkloadSuite", R"({"cases": [{"externalId": "a", "axes": {"rows": 1}}],
        "correctness": {"comparator": "close"}, "aggregation": {"metric": "latency", "statistic": "mean"}})");
    json["spec"]["operationSpecDigest"] = digestOf(operation());
    return json;
}

Json project() {
    return withKind("SoftwareProject", R"({"name": "Toy"})");
}

TEST(Manifest, EveryKernelKindDecodesToItsDigest) {
    for (const auto& json : {operation(), workload(operation()), suite(), project(), Entry().implementation(),
                             protocol(), environment(), run()}) {
        const auto decoded = decode(json);
        ASSERT_TRUE(decoded.manifest) << decoded.errors;
        EXPECT_EQ(decoded.manifest->digest.text(), digestOf(json));
        EXPECT_EQ(nameOf(decoded.manifest->kind), json["kind"].get<std::string>());
        EXPECT_THAT(decoded.unknown, testing::IsEmpty());
    }
}

TEST(Manifest, MetadataIsKeptButNotHashed) {
    Json titled = protocol();
    titled["metadata"]["title"] = "Another title";
    EXPECT_EQ(decode(titled).manifest->digest.text(), digestOf(protocol()));
    EXPECT_THAT(decode(titled).manifest->json, HasSubstr("Another title"));
}

TEST(Manifest, EachFaultIsNamedWithItsPlace) {
    const std::vector<std::tuple<Json, const char*, const char*>> cases{
        {operation(), R"({"axes": {"k": {"role": "constant", "type": "integer"}}})",
         R"(/spec/axes/k: the field "value" is missing)"},
        {operation(), R"({"axes": {"k": {"role": "derived", "type": "integer"}}})",
         R"("expression" is missing)"},
        {operation(), R"({"axes": {"Big": {"role": "variable", "type": "integer"}}})",
         R"("Big" must be lower-case)"},
        {operation(), R"({"inputs": [{"name": "x"}]})", "/spec/inputs/0: needs exactly one of"},
        {operation(),
         R"({"inputs": [{"name": "x", "scalar": {"dtype": "a"}, "tensor": {"dtype": "a", "shape": [1]}}]})",
         "needs exactly one of"},
        {operation(), R"({"outputs": []})", "/spec/outputs: needs at least 1 item"},
        {workload(operation()), R"({"operationSpecDigest": "md5:1"})", "must be sha256:"},
        {workload(operation()), R"({"axes": {"rows": 1.5}})", "/spec/axes/rows: 1.5 must be a whole number"},
        {workload(operation()), R"({"correctness": {"requiredMatchedRatio": 1.1}})", "must be at most 1"},
        {suite(), R"({"aggregation": null})", R"("aggregation" is missing)"},
        {project(), R"({"homepage": "http://example.invalid"})", "must be an https:// address"},
        {Entry().implementation(), R"({"projectRevision": {"commit": "abc"}})", "40 lower-case hex digits"},
        {protocol(), R"({"harness": {"version": 1.5}})",
         "must be text, not a number; put it in quotation marks"},
        {protocol(), R"({"measurement": {"samples": 0}})", "must be above 0"},
        {environment(), R"({"hardware": []})", "/spec/hardware: must be an object, not a list"},
        {run(), R"({"status": "fine"})", "must be one of passed"},
        {run(), R"({"observedAt": "2026-03-01T12:00:00+01:00"})", "must be a time in UTC"},
        {run(), R"({"observedAt": "2026-02-30T12:00:00Z"})", "must be a time in UTC"},
        {run(), R"({"timing": {"latencyNs": {"mean": null, "p05": 1}}})", R"(needs "mean" or "median")"},
        {run(), R"({"timing": {"latencyNs": {"mean": "0.5 ns"}}})", "whole number of nanoseconds"},
        {run(), R"({"timing": {"latencyNs": {"mean": -1}}})", "must be 0 or more"},
        {run(), R"({"timing": {"latencyNs": {"confidence95": [1]}}})", "two durations"},
    };
    for (const auto& [json, patch, message] : cases) {
        const auto decoded = decode(json, patch);
        EXPECT_FALSE(decoded.manifest) << patch;
        EXPECT_THAT(decoded.errors, HasSubstr(message));
    }
}

TEST(Manifest, DurationsBecomeWholeNanosecondsBeforeHashing) {
    EXPECT_EQ(decode(run(), R"({"timing": {"latencyNs": {"mean": "0.001 ms"}}})").manifest->digest,
              Entry().digest());
    EXPECT_EQ(decode(protocol(), R"({"measurement": {"warmupDuration": "2s"}})").manifest->digest,
              decode(protocol(), R"({"measurement": {"warmupDuration": 2000000000}})").manifest->digest);
    EXPECT_EQ(parseDurationNs("1.005 µs"), 1005); // In doubles, 1004.9999999999999.
    EXPECT_EQ(parseDurationNs("7.000ns"), 7);
    for (const auto* bad : {"1.0000001 ms", "1 h", "ms", "1. ms", "-1 ms", "1e3 ns", "99999999999 s", "8"}) {
        EXPECT_FALSE(parseDurationNs(bad)) << bad;
    }
}

TEST(Manifest, SupportListsAreSets) {
    const Json json = Entry().implementation();
    EXPECT_EQ(decode(json, R"({"support": {"dtypes": ["fp8", "bf16", "fp8"]}})").manifest->digest,
              decode(json, R"({"support": {"dtypes": ["bf16", "fp8"]}})").manifest->digest);
}

TEST(Manifest, UnknownFieldsAreReportedAndHashed) {
    const auto decoded = decode(protocol(), R"({"harness": {"colour": "red"}})");
    EXPECT_THAT(decoded.unknown, testing::ElementsAre("BenchmarkProtocol.spec.harness.colour"));
    EXPECT_NE(decoded.manifest->digest.text(), digestOf(protocol()));
}

TEST(Manifest, PrimaryMeasurement) {
    const auto primary = [](const char* patch) {
        return std::get<RunSpec>(decode(run(), patch).manifest->spec).summary.primary;
    };
    EXPECT_EQ(primary(R"({"timing": {"latencyNs": {"median": 7}}})")->value, 1000);
    EXPECT_EQ(primary(R"({"timing": {"primaryStatistic": "p50", "latencyNs": {"median": 7}}})")->value, 7);
    EXPECT_EQ(primary(R"({"timing": {"primaryStatistic": "median"}})")->value, 1000);
    EXPECT_EQ(primary(R"({"timing": {"latencyNs": {"mean": null, "median": 7}}})")->value, 7);
    EXPECT_EQ(
        primary(
            R"({"timing": null, "measurements": [{"metric": "score", "unit": "s", "statistic": "x", "value": 0.5}]})")
            ->nanoseconds(),
        5e8);
    EXPECT_FALSE(primary(R"({"timing": null})"));
}

} // namespace
} // namespace ks::test
