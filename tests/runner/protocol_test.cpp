#include "models/base/text.h"
#include "runner/jobs/target.h"
#include "runner/protocol/decoding.h"
#include "runner/protocol/diagnostics.h"
#include "runner/protocol/events.h"
#include "runner/protocol/resolved_case.h"
#include "runner/system/process.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace ks::test {
namespace {

using namespace runner;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A folder of format 1 as a user might have left it. It must stay readable: don't edit it to suit the code.
const std::string formatOne = R"({
  "format": 1,
  "operation": "toy_gather",
  "constants": {"Width": 8},
  "derived": {"half": "width // 2"},
  "inputs": [
    {"name": "table", "dtype": "bf16", "shape": ["rows", "Width"], "layout": "col_major", "fill": {"kind": "normal"}},
    {"name": "scale", "dtype": "fp32", "value": 0.5},
    {"name": "picks", "dtype": "int32", "shape": [3], "fill": {"kind": "integers", "below": "rows - 1"}}
  ],
  "outputs": [{"name": "picked", "dtype": "nvfp4", "shape": [3, "half"]}],
  "tolerance": {"atol": 0.25, "maxError": 2},
  "nvccFlags": ["-DNAME=\"a, b: c\""],
  "cases": [
    {"axes": {"rows": 5}},
    {"axes": {"rows": 7}, "scalars": {"scale": true}, "tolerance": {"rtol": 0, "official": true}, "uuid": "u"}
  ]
})";

std::string faultWith(const std::string& from, const std::string& to) {
    const auto problem = parseProblem(replaced(formatOne, from, to), "p.json");
    return problem ? joined(openQuestions(*problem), "; ") : placed(problem.error());
}

TEST(ProblemFile, FormatOneResolves) {
    const auto read = parseProblem(formatOne, "p.json");
    ASSERT_TRUE(read) << read.error().message;
    const auto problem = parseProblem(problemText(*read), "p.json");
    ASSERT_TRUE(problem) << problem.error().message;
    EXPECT_THAT(openQuestions(*problem), IsEmpty());
    EXPECT_THAT(problem->nvccFlags, ElementsAre("-DNAME=\"a, b: c\""));

    const auto first = resolveCase(*problem, problem->cases[0]);
    EXPECT_THAT(first->inputs[0].shape, ElementsAre(5, 8));
    EXPECT_THAT(first->inputs[0].strides, ElementsAre(1, 5));
    EXPECT_THAT(first->inputs[1].fillParameters, ElementsAre(0, 4));
    EXPECT_THAT(first->outputs[0].strides, ElementsAre(4, 1));
    EXPECT_EQ(first->outputs[0].bytes(), 6U);
    EXPECT_EQ(first->scalars[0].value, 0.5);
    EXPECT_FALSE(first->tolerance.official);

    const auto second = resolveCase(*problem, problem->cases[1]);
    EXPECT_EQ(second->scalars[0].value, 1);
    EXPECT_EQ(second->tolerance.atol, 0.25);
    EXPECT_EQ(second->tolerance.rtol, 0);
    EXPECT_EQ(second->tolerance.maxError, 2);
    EXPECT_TRUE(second->tolerance.official);
}

TEST(ProblemFile, SlipsAreRefusedWithTheirLine) {
    EXPECT_THAT(faultWith("atol", "atoll"), HasSubstr("p.json:12: /tolerance/atoll: there is no such field"));
    EXPECT_THAT(faultWith("\"format\": 1", "\"format\": 2"), HasSubstr("newer Kernelscope"));
    EXPECT_THAT(faultWith("0.25", "-1"), HasSubstr("p.json:12: /tolerance/atol: -1 must be 0 or more"));
    EXPECT_THAT(faultWith("\"rows\": 5", "\"rows\": 5, \"rows\": 6"), HasSubstr("appears twice"));
    EXPECT_THAT(faultWith("{\"scale\": true", "{\"scael\": true"),
                HasSubstr("no scalar input has this name"));
    EXPECT_THAT(faultWith("5}},", "5}}"), HasSubstr("p.json:16: "));
}

TEST(ProblemFile, WhatHasNoSafeDefaultIsAskedFor) {
    EXPECT_EQ(faultWith("0.5", "null"), "give the scalar \"scale\" a value");
    EXPECT_THAT(faultWith("{\"kind\": \"normal\"}", "null"), HasSubstr("say how to fill \"table\""));
    EXPECT_THAT(faultWith("\"rows\": 5", "\"row\": 5"), HasSubstr("the axes that \"rows\" needs"));
    EXPECT_THAT(faultWith("\"rows\": 5", "\"rows\": 1"), HasSubstr("less than \"below\""));
    EXPECT_THAT(faultWith("\"rows\": 5", "\"rows\": 9000000000000000"), HasSubstr("too large"));
    EXPECT_THAT(faultWith("bf16", "fp6"), HasSubstr("replace the dtype \"fp6\""));
}

TEST(CaseNumbers, AreRangesFromOne) {
    EXPECT_THAT(*parseCaseNumbers("", 3), ElementsAre(1, 2, 3));
    EXPECT_THAT(*parseCaseNumbers("", 0), IsEmpty());
    EXPECT_EQ(caseNumbersText(*parseCaseNumbers("7, 1-3,2,5 - 5,8", 9)), "1-3,5,7-8");
    for (const auto* text : {"0", "4", "2-1", "a", "1,", "1-99999999999"}) {
        EXPECT_FALSE(parseCaseNumbers(text, 3)) << text;
    }
}

TEST(Events, ReadBackAsWritten) {
    const std::vector<Event> events{
        Started{.harness = "h", .timer = "t", .timerNote = "why"},
        KernelList{{{"k", "sm_90a", 1, 2, 3, 4, 0.5, 64, true}}},
        DeviceList{{{.name = "A"}}},
        DeviceInfo{1, "B", "sm_100", "0000:3B:00.0", 5, "580.1", 1965},
        Progress{Phase::Timing, 4},
        LogLine{"a\n\"b\""},
        CaseResult{2, {{"m", 3}}, Status::Passed, "x", 0.5, 0.25, 1, 20, {10, 30}, {1500, 4000, "power cap"}},
        Verdict{Outcome::NoGpu, "why"}};
    for (const auto& event : events) {
        const auto line = eventLine(event);
        EXPECT_THAT(line, testing::Not(HasSubstr("\n")));
        EXPECT_EQ(eventLine(parseEvent(line)->value()), line);
    }
    EXPECT_EQ(eventLine(events.back()),
              R"({"protocol":1,"event":"finished","outcome":"compiled_not_run","message":"why"})");
    EXPECT_FALSE(*parseEvent(R"({"protocol":1,"event":"of a later release"})"));
    EXPECT_TRUE(*parseEvent(R"({"protocol":1,"event":"log","text":"","later":1})"));
    EXPECT_THAT(parseEvent(R"({"protocol":2,"event":"log","text":""})").error(), HasSubstr("newer"));
    EXPECT_FALSE(
        parseEvent(R"({"protocol":1,"event":"case","case":1,"axes":{},"status":"passed","latencyNs":0})"));
}

TEST(Diagnostics, HaveTheirFileAndLine) {
    const auto seen = [](std::string_view line) {
        const auto found = diagnosticIn(line);
        return found ? fmt::format("{} {}", nameOf(found->severity), placed(*found)) : "none";
    };
    EXPECT_EQ(seen("my (old).cu(2): error: expected a \";\""), "error my (old).cu:2: expected a \";\"");
    EXPECT_EQ(seen("k.cu(9): warning #177-D: unused: error"), "warning k.cu:9: unused: error");
    EXPECT_EQ(seen("/a/k.cpp:1:13: fatal error: x.h: No such file"), "error /a/k.cpp:1: x.h: No such file");
    EXPECT_EQ(seen("collect2: error: ld returned 1 exit status"), "none");
    EXPECT_EQ(seen("1 error detected in the compilation of \"kernel.cu\"."), "none");
    EXPECT_TRUE(errorIn("ptxas /tmp/k.ptx, line 30; error   : Instruction 'wgmma' not supported"));
}

TEST(NvidiaSmi, GivesClocksAndWhatThrottlesThem) {
    const auto reading =
        parseSmiLine(
            "1, Toy T100, 10.0, 00000000:3B:00.0, 2048, 580.1, 1965, 1500, [N/A], 0x0000000000000025")
            .value();
    EXPECT_EQ(reading.device.label(), "Toy T100 · sm_100 · 2 GiB");
    EXPECT_EQ(reading.clocks.smMhz, 1500);
    EXPECT_FALSE(reading.clocks.memoryMhz);
    EXPECT_EQ(reading.clocks.throttling, "power cap, temperature");
    EXPECT_FALSE(parseSmiLine("0, T, 9.0, b, 1, d, 1, 1, 1, 0x0000000000000003")->clocks.throttling);
    EXPECT_FALSE(parseSmiLine("No devices were found"));
}

TEST(Shell, WordsStayText) {
    const std::vector<std::string> words{"", "a b", "it's", "$(echo x) `y` \"z\" \\ * ~ ;", "A=b", "--c=d"};
    std::vector<std::string> command{"printf", "[%s]\\n"};
    command.insert(command.end(), words.begin(), words.end());
    const auto lines = outputOf({"sh", "-c", shellLine(command)}).value();
    ASSERT_EQ(lines.size(), words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        EXPECT_EQ(lines[i], "[" + words[i] + "]");
    }
    EXPECT_THAT(splitWords(" -p gpu  --comment='a \"b\"' ").value(),
                ElementsAre("-p", "gpu", "--comment=a \"b\""));
    EXPECT_FALSE(splitWords("'open"));
    EXPECT_TRUE(Target{.sshHost = "-oProxyCommand=x"}.fault());
    EXPECT_TRUE(Target{.sshHost = "a;b"}.fault());
    EXPECT_FALSE(Target{.sshHost = "ssh://Me@[::1]:22"}.fault());
}

} // namespace
} // namespace ks::test
