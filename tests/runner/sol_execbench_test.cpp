#include "models/base/text.h"
#include "runner/jobs/job_trial.h"
#include "runner/jobs/sol_problem.h"
#include "runner/jobs/transport.h"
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
echo "$* $KERNELSCOPE_PYTHON $CUDA_VISIBLE_DEVICES" >{0}call; cat workload.jsonl >>{0}asked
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
        return Json::parse(planJob(request)->files->at(3).content)["spec"];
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
                testing::EndsWith("--json --timeout 120 " + temp.path("venv/python") + " 6\n"));
    EXPECT_EQ(readFile(temp.path("seen/definition.json")), definition);
    const auto workloads = readFile(temp.path("asked"));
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

TEST_F(SolExecBench, ChoosesAGpuByItsUuidAndCompilesForIt) {
    writeScript(temp, "venv/nvidia-smi", R"(for gpu in '0, Toy A, 8.0' '1, Toy B, 9.0' '2, Toy C, 10.0'; do
    echo "$gpu, bus, 1024, 580.1, 1, 1, 1, 0x0, GPU-${gpu%%,*}abc"
done)");
    request.solution = temp.write("mine.cu", "void run()");
    const auto chosen = [&](const std::string& visible, std::int64_t device) {
        request.target.setup = visible;
        request.device = device;
        const Ran ran = replay(1, "");
        const auto flags = Json::parse(
            readFile(temp.path("seen/solution/solution.json")))["spec"]["compile_options"]["cuda_cflags"];
        const auto call = readFile(temp.path("call"));
        return ran.device
                   ? joined({ran.device->name, std::string(trimmed(split(call, " ").back())), flags[1]})
                   : ran.message();
    };
    EXPECT_EQ(chosen("", 0), "Toy A · GPU-0abc · -gencode=arch=compute_80,code=sm_80");
    EXPECT_EQ(chosen("export CUDA_VISIBLE_DEVICES=2,1", 0),
              "Toy C · GPU-2abc · -gencode=arch=compute_100a,code=sm_100a");
    EXPECT_EQ(chosen("export CUDA_VISIBLE_DEVICES=GPU-2,GPU-1a", 1),
              "Toy B · GPU-1abc · -gencode=arch=compute_90a,code=sm_90a");
    EXPECT_THAT(chosen("export CUDA_VISIBLE_DEVICES=2,7,1", 1), HasSubstr("There is no GPU 1"));

    const Survey found =
        survey({.setup = "export CUDA_VISIBLE_DEVICES=2 PATH=" + shellWord(temp.path("venv")) + ":$PATH",
                .harnessPath = temp.path("absent")},
               {});
    ASSERT_EQ(found.gpus.devices.size(), 1U);
    EXPECT_EQ(found.gpus.devices[0].index, 0);
    EXPECT_EQ(found.gpus.devices[0].name, "Toy C");
}

// As the real one does, it holds its children's output back until they end. The driver hangs in the last
// case.
TEST_F(SolExecBench, ReportsCaseByCaseAndKeepsThemOnACancel) {
    temp.write("traces", trace(8, 1) + trace(16, 2));
    writeScript(temp, "venv/nvidia-smi", "echo '0, Toy A, 9.0, bus, 1024, 580.1, 1, 1, 1, 0x0, GPU-0'");
    writeScript(temp, "venv/python",
                fmt::format(R"sh(echo "$1" >>{0}started
case $1 in
build_ext.py) : >benchmark_kernel.so; printf '.entry k(\n.maxntid 64, 1, 1\n' >mine.ptx
    printf '%s\n' "ptxas info    : Compiling entry function 'k' for 'sm_90a'" "ptxas info    : Used 40 registers" ;;
eval_driver.py) for uuid in $(cut -d '"' -f 4 workload.jsonl); do grep "\"$uuid\"" {0}traces || {{ echo waiting >{0}hangs; sleep 100; }}; done ;;
esac)sh",
                            shellWord(temp.path())));
    request.solution = temp.write("mine.cu", "void run()");
    for (const std::string python : {"python", "\"${0%/*}/python\""}) {
        std::filesystem::remove(temp.path("started"));
        std::filesystem::remove(temp.path("hangs"));
        writeScript(temp, "venv/sol-execbench",
                    fmt::format(R"sh(staging=$(mktemp -d); cp workload.jsonl "$staging"; cd "$staging"
{0} build_ext.py >/dev/null; said=$({0} eval_driver.py); echo "$said")sh",
                                python));
        const Ran ran = run(request, [&](const Ran& sofar) {
            return sofar.results.size() == 2 && std::filesystem::exists(temp.path("hangs"));
        });
        EXPECT_EQ(ran.outcome(), Outcome::Cancelled);
        EXPECT_EQ(trialOf(*planJob(request), ran).cases.at(1).timeNs(), 2e6);
        // Through the relay it builds once, and two calls do. A release that goes around it is called for
        // each case.
        const auto started = readFile(temp.path("started"));
        EXPECT_EQ(split(started, "build_ext").size() - 1, python == "python" ? 1U : 3U);
        EXPECT_EQ(split(started, "eval_driver").size() - 1, python == "python" ? 2U : 3U);
        if (python == "python") {
            EXPECT_THAT(ran.kernels,
                        testing::ElementsAre(KernelResources{"k", "sm_90a", 40, 0, 0, 0, 0.75, 64, true}));
        }
    }
}

TEST_F(SolExecBench, ItsTrialKeepsTheSolutionAsFiles) {
    request.cases = "1";
    const Ran ran = replay(0, trace(8, 0.001));
    const auto sources = trialOf(*planJob(request), ran).sources;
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
    const Ran unTimed = replay(1, onCpu);
    EXPECT_EQ(unTimed.outcome(), Outcome::NoGpu);
    EXPECT_FALSE(makesATrial(*planJob(request), unTimed));
    EXPECT_EQ(replay(1, replaced(onCpu, "Expected a cuda device", "KS_NOT_WRITTEN")).outcome(),
              Outcome::BadInput);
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
