#include "models/search/completion.h"
#include "models/search/query.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Digest numbered(int number) {
    return Digest::of(std::to_string(number));
}

/// Run A is of a suite on a B200, and run B of one case on a GPU whose architecture is not stated.
Records twoRuns() {
    const auto run = [](int number, const char* title, const char* day) {
        return RunRecord{numbered(number),
                         numbered(number + 1),
                         numbered(number + 2),
                         {},
                         numbered(number + 3),
                         title,
                         Status::Passed,
                         false,
                         Instant::parse(day).value(),
                         Measurement{"latency", "mean", "ns", 1000}};
    };
    Records records{
        .operations = {{numbered(14),
                        "first",
                        "gemm",
                        {"float4_e2m1fn_x2\nbf16", "m,half"},
                        {{"k", 64}},
                        {{"half", "k // 2"}}},
                       {numbered(24), "second", "rms-norm", {{"fp8_e4m3"}}}},
        .workloads = {{numbered(12), numbered(14), {}, true, 0, "suite", {"m", "128\n4096"}},
                      {numbered(22),
                       numbered(24),
                       {},
                       false,
                       0,
                       {},
                       {"seq_len", "2048"},
                       {{"fp16"}, {"2048,4096"}, {"row_major"}}}},
        .implementations =
            {{numbered(11), "A", {}, true, true, "triton", SharedText("torch"), SharedText("MIT OR GPL-2.0")},
             {numbered(21), "B", {}, false, false, "cuda"}},
        .environments = {{numbered(13), "NVIDIA B200", "sm_100", {}, {}, "13.0"},
                         {numbered(23), "NVIDIA GH200", "unknown", {}, "jax 1", "12.8"}},
        .runs = {run(10, "A", "2026-07-31T23:00Z"), run(20, "B", "2026-08-01T00:00Z")},
        .catalog = {.operations = {{numbered(14), std::string("first"), {"model:toy-v3"}}}}};
    records.runs[0].externalId = SharedText("submission/555");
    records.runs[0].source = SharedText("toy-board");
    records.runs[0].speedup = 2.5;
    records.runs[0].hasRawEvidence = true;
    return records;
}

TEST(Keys, EachSelectsWhatTheManualSays) {
    const Snapshot snapshot(twoRuns());
    const Notebook notebook{{{.run = numbered(20)}}};
    const std::map<std::string, std::vector<std::string>> cases{
        {"A",
         {"family:gemm",
          "model:Toy_V",
          "arch:sm100",
          "sm_100a",
          "dtype:fp4",
          "fp4_e2m1",
          "bfloat16",
          "shape:4096x32",
          "[128, 32]",
          "m>=4096",
          "k=64",
          "half:32",
          "lang:triton",
          "framework:pytorch",
          "cuda:13",
          "trust:reproducible",
          "license:permissive",
          "license:mit",
          "source:true",
          "source:toy-board",
          "installable:yes",
          "id:555",
          "speedup>2",
          "observed<=2026-07",
          "observed:2026-07-31",
          "is:suite",
          "b200"}},
        {"B",
         {"family:rms_norm", "arch:sm_90", "dtype:fp8", "e4m3", "dtype:torch.float16", "shape:2048,4096",
          "2048,4096", "2048×4096", "layout:row-major", "SEQ_LEN=2048", "framework:jax", "cuda:12",
          "license:unknown", "source:false", "observed>2026-07", "is:noted", "-m>0"}},
        {"AB", {"trust:reported", "dtype:fp4,fp8", "observed:2026", "shape:128x32,2048x4096"}},
        {"",
         {"model:v3", "shape:2048", "shape:4096,2048", "m>4096", "id:55", "0128x32", "trust:verified",
          "dtype:int8", "cuda:1"}}};
    for (const auto& [expected, queries] : cases) {
        for (const auto& query : queries) {
            const auto matches = search(query, {snapshot, notebook});
            ASSERT_TRUE(matches) << query << ": " << matches.error().message;
            std::string titles;
            for (const auto* run : matches->runs) {
                titles += run->record->title;
            }
            EXPECT_EQ(titles, expected) << query;
        }
    }
}

TEST(Keys, AnErrorSaysWhatWouldDo) {
    const Snapshot snapshot(twoRuns());
    for (const auto& [query, advice] : std::map<std::string, std::string>{{"gup:b200", "nearest is gpu"},
                                                                          {"seqlen=1", "nearest is seq_len"},
                                                                          {"dtype:banana", "bf16"},
                                                                          {"shape:wide", "2048x4096"},
                                                                          {"m>big", "whole number"},
                                                                          {"m>=4,096", "without commas"},
                                                                          {"observed>2026-13", "2026-07"},
                                                                          {"trust:high", "verified"},
                                                                          {"[2048, ", "bracket"}}) {
        const auto matches = search(query, {snapshot, {}});
        ASSERT_FALSE(matches) << query;
        EXPECT_THAT(matches.error().message, HasSubstr(advice));
    }
}

TEST(Completion, OffersKeysAxesAndTheLibrarysValues) {
    const Snapshot snapshot(twoRuns());
    const auto completed = [&](const std::string& start) {
        const auto completion = complete(start, snapshot);
        std::vector<std::string> queries;
        queries.reserve(completion.suggestions.size());
        for (const auto& suggestion : completion.suggestions) {
            queries.push_back(start.substr(0, completion.begin) + suggestion.text);
        }
        return queries;
    };
    EXPECT_THAT(completed("x -fa"), ElementsAre("x -family:"));
    EXPECT_THAT(completed("seq"), ElementsAre("seq_len="));
    EXPECT_THAT(completed("GPU:b200,g"), ElementsAre("GPU:b200,GH200"));
    EXPECT_THAT(completed("license:\"mit o"), ElementsAre("license:\"MIT OR GPL-2.0\""));
    EXPECT_THAT(completed("trust>=rep"), testing::SizeIs(3));
    EXPECT_THAT(completed("colour:"), testing::IsEmpty());
}

TEST(Axes, ArithmeticIsExactOrAbsent) {
    const Axes axes{{"n", 7}};
    EXPECT_EQ(evaluateAxes("(n + 1) // 2 * 3 - 1", axes), 11);
    for (const auto* bad : {"n // 0", "m + 1", "n +", "(n", "9223372036854775807 + n"}) {
        EXPECT_EQ(evaluateAxes(bad, axes), std::nullopt) << bad;
    }
    EXPECT_EQ(evaluateAxes(std::string(100'000, '(') + "n", axes), std::nullopt);
}

} // namespace
} // namespace ks::test
