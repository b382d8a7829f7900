#include "models/base/text.h"
#include "runner/jobs/job_trial.h"
#include "runner/jobs/sol_problem.h"
#include "runner/protocol/decoding.h"
#include "runner/system/process.h"
#include "tests/runner/servers.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace ks::test {
namespace {

using namespace runner;
using testing::HasSubstr;

const std::string definition =
    R"({"name": "double", "axes": {"N": {"type": "var"}, "k": {"type": "const", "value": 2}},
"inputs": {"z": {"shape": ["N", "k"], "dtype": "bfloat16"}, "alpha": {"shape": null, "dtype": "float32"}},
"outputs": {"y": {"shape": ["N"], "dtype": "float16"}}, "reference": "def run(z, alpha): pass"}
)";

/// A problem folder, and a sol-execbench that records how it was called and replays a reply.
class SolExecBench : public testing::Test {
protected:
    SolExecBench() {
        temp.write("definition.json", definition);
        useCases({8, 16, 24});
        request.solution =
            temp.write("mine.py", "import triton\nimport helper\n\ndef run(z, alpha, y):\n    pass\n");
        temp.write("helper.py", "x = 1\n");
        std::filesystem::create_directory(temp.path("venv"));
        writeScript(temp, "venv/python", "echo 1.2.3");
        std::filesystem::create_symlink(writeScript(temp, "venv/sol-execbench",
                                                    fmt::format(R"sh(cp -r . {0}seen
echo "$* $(command -v python) $CUDA_VISIBLE_DEVICES" >{0}call
cat {0}stdout; cat {0}stderr >&2; exit "$(cat {0}exit)")sh",
                                                                shellWord(temp.path()))),
                                        temp.path("link"));
        request.target.solExecBenchPath = temp.path("link");
    }

    void useCases(const std::vector<int>& sizes) {
        std::string lines;
        for (const int n : sizes) {
            lines += fmt::format(
                R"({{"uuid": "n{0}", "axes": {{"N": {0}}}, "tolerance": {{"max_atol": 0.5}}, )"
                R"("inputs": {{"z": {{"type": "random"}}, "alpha": {{"type": "scalar", "value": 1.0}}}}}})"
                "\r\n\n",
                n);
        }
        temp.write("workload.jsonl", lines);
    }

    Ran replay(int status, const std::string& output, const std::string& errors = "") {
        temp.write("exit", std::to_string(status));
        temp.write("stdout", output);
        temp.write("stderr", errors);
        return run(request);
    }

    static std::string trace(int n, double milliseconds) {
        return fmt::format(
            R"({{"definition": "double", "workload": {{"uuid": "n{}", "axes": {{}}}},  "evaluation": {{"status": "PASSED", "performance": )"
            R"({{"latency_ms": {}}}, "correctness": {{"max_relative_error": Infinity}}, )"
            R"("environment": {{"hardware": "Toy T100", "libs": {{"torch": "9"}}}}}}}})"
            "\n",
            n, milliseconds);
    }

    Json builtSpec(const std::string& name, const std::string& source) {
        request.solution = temp.write(name, source);
        return Json::parse(planJob(request)->files.at(3).content)["spec"];
    }

    TempFolder temp;
    JobRequest request{.harness = HarnessKind::SolExecBench, .folder = temp.path()};
};

TEST_F(SolExecBench, IsCalledAsItNeedsToBe) {
    request.cases = "1,3";
    request.device = 2;
    request.target.setup = "export CUDA_VISIBLE_DEVICES=4,5,6";
    const Ran ran = replay(0, trace(24, 0.004) + trace(8, 0.001));
    ASSERT_EQ(ran.outcome(), Outcome::Passed) << ran.message();
    EXPECT_EQ(ran.resultOf(3)->latencyNs, 4000);
    EXPECT_DOUBLE_EQ(ran.geomeanNs().value(), 2000);
    EXPECT_EQ(ran.harness->version, "1.2.3");
    EXPECT_EQ(ran.harness->libraries.at("torch"), "9");

    EXPECT_THAT(readFile(temp.path("call")),
                testing::EndsWith("--timeout 240 --json " + temp.path("venv/python") + " 6\n"));
    EXPECT_EQ(readFile(temp.path("seen/definition.json")), definition);
    const auto workloads = readFile(temp.path("seen/workload.jsonl"));
    EXPECT_THAT(workloads,
                testing::AllOf(HasSubstr("n24"), HasSubstr("1.0}"), testing::Not(HasSubstr("n16"))));
    EXPECT_EQ(Json::parse(readFile(temp.path("seen/config.json"))),
              Json::parse(R"({"warmup_runs": 10, "iterations": 50, "seed": 200, "lock_clocks": false,
                              "benchmark_reference": false})"));
    const auto solution = Json::parse(readFile(temp.path("seen/solution/solution.json")));
    EXPECT_EQ(solution["spec"], Json::parse(R"({"languages": ["triton"], "target_hardware": ["LOCAL"],
        "entry_point": "mine.py::run", "destination_passing_style": true})"));
    EXPECT_EQ(solution["sources"][1]["content"], "x = 1\n");
}

TEST_F(SolExecBench, ItsTrialKeepsTheSolutionAsFiles) {
    request.cases = "1";
    const Ran ran = replay(0, trace(8, 0.001));
    const auto sources = trialOf(*planJob(request), ran).value().sources;
    EXPECT_EQ(sources.front(), (SourceFile{"mine.py", readFile(request.solution)}));
    EXPECT_EQ(sources.back().path, "solution.json");
    EXPECT_THAT(sources.back().content, testing::Not(HasSubstr("def run")));
}

TEST_F(SolExecBench, TellsHowASourceFileIsCalled) {
    const auto* style = "destination_passing_style";
    EXPECT_EQ(builtSpec("a.py", "def run(\n z: Dict[a, b], # c, d\n alpha,\n block=(1, 2),\n):")[style],
              false);
    EXPECT_EQ(builtSpec("a.cu", "torch::Tensor run(torch::Tensor z, float alpha)")[style], false);
    EXPECT_EQ(builtSpec("a.cu", "void run(torch::Tensor z, float alpha, torch::Tensor y)")[style], true);
    EXPECT_EQ(builtSpec("a.cu", "#include <cublas_v2.h>\nvoid run()")["languages"][0], "cublas");

    const auto faultWith = [&](const std::string& name, const std::string& text) {
        request.solution = temp.write(name, text);
        return placed(planJob(request).error());
    };
    EXPECT_THAT(faultWith("a.py", "def forward(z): pass"), HasSubstr("has no function \"run\""));
    EXPECT_THAT(faultWith("a.txt", ""), HasSubstr("is no solution"));
    EXPECT_THAT(
        faultWith("a.json", R"({"name": "a", "definition": "triple", "sources": [{"path": "mine.py"}]})"),
        HasSubstr("this solves \"triple\""));
    EXPECT_THAT(
        faultWith("a.json", R"({"name": "a", "definition": "double", "sources": [{"path": "../a"}]})"),
        HasSubstr("inside the solution's folder"));
    useCases({});
    EXPECT_THAT(faultWith("a.py", ""), HasSubstr("holds no workloads"));
}

TEST_F(SolExecBench, TakesJsonUnderATitleAndInAFence) {
    const auto fenced = [](const std::string& json) { return "My file:\n```json\n" + json + "\n```\n"; };
    temp.write("definition.json", fenced(definition));
    request.solution = temp.write(
        "MINE.JSON", fenced(R"({"name": "mine", "definition": "double", "sources": [{"path": "mine.py"}]})"));
    replay(1, "");
    EXPECT_EQ(Json::parse(readFile(temp.path("seen/solution/solution.json")))["name"], "mine");
    EXPECT_EQ(Json::parse(readFile(temp.path("seen/definition.json")))["name"], "double");

    temp.write("MINE.JSON", fenced("{\n\"name\": 7}"));
    EXPECT_EQ(planJob(request).error().line, 4);
}

TEST_F(SolExecBench, SuppliesScalarsAndTolerancesInArgumentOrder) {
    const JobProblem problem = readSolProblem(temp.path())->problem;
    EXPECT_EQ(problem.inputs.at(0).name, "z");
    EXPECT_EQ(problem.inputs.at(0).dtype, "bf16");
    EXPECT_EQ(problem.cases.at(2).axes, (Axes{{"n", 24}}));
    EXPECT_EQ(problem.cases.at(2).scalars.at(0).value, 1);
    EXPECT_EQ(problem.cases.at(2).tolerance->atol, 0.5);
    EXPECT_TRUE(problem.cases.at(2).tolerance->official);
}

TEST_F(SolExecBench, ExitingWithZeroIsNotPassing) {
    const Ran partial = replay(0, trace(8, 0.001) + trace(99, 1));
    EXPECT_EQ(partial.outcome(), Outcome::Crashed);
    EXPECT_THAT(partial.message(), HasSubstr("only 1 of 3 cases: it crashed, probably in case 2 (n=16)"));
    EXPECT_EQ(partial.results.size(), 1U);
    EXPECT_EQ(replay(0, trace(8, 1) + trace(16, 0) + trace(24, 1)).outcome(), Outcome::Failed);
    EXPECT_EQ(replay(0, "").outcome(), Outcome::Crashed);
    request.cases = "1";
    const auto onCpu =
        replaced(trace(8, 0), R"("PASSED")",
                 R"("RUNTIME_ERROR", "log": "Timing failed: Expected a cuda device, but got: cpu")");
    EXPECT_EQ(replay(1, onCpu).outcome(), Outcome::NoGpu);
}

TEST_F(SolExecBench, ATracebackLeadsToTheUsersFile) {
    const Ran ran = replay(
        1, "", "  File \"/lib/torch.py\", line 9\n  File \"/t/sol_execbench_a1/mine.py\", line 4, in run\n");
    ASSERT_EQ(ran.diagnostics.size(), 1U);
    EXPECT_EQ(ran.diagnostics[0].file, temp.path("mine.py"));
    EXPECT_EQ(ran.diagnostics[0].line, 4);
}

TEST_F(SolExecBench, RunsOnAClusterBehindSsh) {
    if (!SlurmCluster::installed() || !SshServer::installed()) {
        GTEST_SKIP() << "Slurm, MUNGE or OpenSSH's server is not installed";
    }
    const SlurmCluster cluster;
    const SshServer server("SLURM_CONF=" + cluster.configuration());
    server.aim(request.target);
    request.target.slurm = true;
    request.target.slurmOptions = "";
    EXPECT_EQ(replay(0, trace(8, 1) + trace(16, 1) + trace(24, 1)).message(), "3 cases passed");
}

TEST_F(SolExecBench, EveryRealReplyHasItsOutcomeAndCause) {
    if (realData().empty()) {
        GTEST_SKIP() << "KERNELSCOPE_REAL_DATA is not set";
    }
    const std::map<std::string, std::tuple<Outcome, std::size_t, std::string>> expected{
        {"clocks-not-locked", {Outcome::Failed, 3, "GPU clocks are not locked"}},
        {"compile-error",
         {Outcome::CompileError, 0, ": k.cpp:1:13: error: ‘oops’ was not declared in this scope"}},
        {"compile-timeout", {Outcome::TimedOut, 0, "Compiling timed out after 1 seconds"}},
        {"crash-after-one-of-three", {Outcome::Crashed, 1, "only 1 of 3 cases"}},
        {"cupti-missing", {Outcome::ToolMissing, 0, "No module named 'cupti'"}},
        {"evaluation-timeout", {Outcome::TimedOut, 0, "The evaluation timed out after 25 seconds"}},
        {"every-failure-status", {Outcome::Failed, 8, "8 of 8 cases failed"}},
        {"log-with-brackets",
         {Outcome::Crashed, 0, "The evaluation failed, and sol-execbench crashed on square"}},
        {"missing-file", {Outcome::BadInput, 0, "'/job/nope.json' does not exist"}},
        {"no-workloads", {Outcome::BadInput, 0, "no workloads"}},
        {"python-syntax-error", {Outcome::CompileError, 0, "SyntaxError: '(' was never closed"}},
        {"unknown-config-key", {Outcome::BadInput, 0, "unexpected keyword argument 'warmup'"}}};
    for (const auto& [name, wanted] : expected) {
        SCOPED_TRACE(name);
        const auto reply = Json::parse(readFile(realData("sol-execbench-replies/" + name + ".json")));
        useCases(name == "every-failure-status" ? std::vector{1, 2, 3, 4, 5, 6, 7, 8}
                                                : std::vector{8, 16, 24});
        const Ran ran = replay(reply["exit"], reply["stdout"], reply["stderr"]);
        EXPECT_EQ(ran.outcome(), std::get<Outcome>(wanted));
        EXPECT_THAT(ran.message(), HasSubstr(std::get<std::string>(wanted)));
        ASSERT_EQ(ran.results.size(), std::get<std::size_t>(wanted));
        EXPECT_FALSE(ran.geomeanNs());
        if (ran.results.size() == 8) {
            std::vector<std::string> causes(8);
            std::ranges::transform(ran.results, causes.begin(), [](const CaseResult& result) {
                return split(result.message, "\n").front();
            });
            EXPECT_THAT(causes, testing::ElementsAre(
                                    HasSubstr("error is 0.01437"), HasSubstr("NaN"), HasSubstr("infinity"),
                                    HasSubstr("error is 3.314"), "incorrect shape", "incorrect dtype",
                                    HasSubstr("planted"), HasSubstr("reward hack: Lazy evaluation")));
        }
    }
}

} // namespace
} // namespace ks::test
