// With the real nvcc and the real harness. Those that need a GPU report a skip without one.
#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "runner/harness/case_measuring.h"
#include "runner/harness/case_memory.h"
#include "runner/harness/compiling.h"
#include "runner/jobs/published_problem.h"
#include "runner/jobs/scaffold.h"
#include "runner/jobs/transport.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>

#include <cmath>
#include <fstream>

namespace ks::test {
namespace {

using namespace runner;
using testing::ElementsAre;
using testing::HasSubstr;

Parameter tensor(const std::string& name, const std::string& dtype, std::vector<std::string> shape) {
    return {.name = name, .dtype = dtype, .shape = std::move(shape)};
}

JobProblem gemm() {
    return {
        .operation = "gemm_n2_k8",
        .inputs = {tensor("a", "fp16", {"m", "k"}), tensor("b", "fp16", {"n", "k"})},
        .outputs = {tensor("c", "fp16", {"m", "n"})},
        .cases = {{.axes = {{"k", 8}, {"m", 3}, {"n", 2}}}, {.axes = {{"k", 1032}, {"m", 130}, {"n", 200}}}}};
}

JobProblem rmsnorm(bool fused) {
    const Parameter rows = tensor("x", "bf16", {"batch_size", "hidden_size"});
    JobProblem problem{.operation = fused ? "002_fused_add_rmsnorm_h8" : "rmsnorm_h8",
                       .description = "Epsilon is fixed at 2.5.",
                       .inputs = std::vector(fused ? 2 : 1, rows),
                       .outputs = {rows},
                       .cases = {{.axes = {{"batch_size", 2}, {"hidden_size", 8}}},
                                 {.axes = {{"batch_size", 33}, {"hidden_size", 7168}}}}};
    problem.inputs.push_back(tensor("weight", "bf16", {"hidden_size"}));
    return problem;
}

class Cuda : public testing::Test {
protected:
    void SetUp() override {
        if (!Compiler::find() || !std::filesystem::exists(harness)) {
            GTEST_SKIP() << "The CUDA Toolkit is not installed";
        }
    }

    static bool hasGpu() { return !survey({}, {}).gpus.devices.empty(); }

    JobRequest scaffolded(const JobProblem& problem) const {
        const auto folder = temp.path(problem.operation);
        EXPECT_TRUE(createFiles(folder, scaffoldFiles(problem)));
        return {.folder = folder};
    }

    /// A scripted harness whose kernels run on the processor's threads.
    std::string emulatingHarness() const {
        return scriptedHarness(temp,
                               R"(sed 's/<<</ * emulated::Launch(/; s/>>>/)/' "$1" | )" EMULATING_COMPILER
                               R"( -x c++ - -o "$3")");
    }

    /// Compiles both sources strictly, and runs the reference on the first case with these inputs.
    std::vector<double> referenceOutput(const JobProblem& problem,
                                        const std::vector<std::vector<double>>& values) {
        const auto folder = scaffolded(problem).folder;
        const auto failure = compilePlugins(
            *Compiler::find(),
            {folder, folder, {}, {"-Werror", "all-warnings", "-Xcompiler", "-Wall,-Wextra,-Werror"}, 280},
            [](const Event&) {});
        EXPECT_FALSE(failure) << failure->message;
        const auto filled = readProblem(HarnessKind::Native, folder);
        const ResolvedCase item = *resolveCase(*filled, filled->cases[0]);

        std::vector<Bytes> inputs;
        Bytes output(item.outputs[0].bytes());
        Addresses addresses{.outputs = {output.data()}};
        for (std::size_t i = 0; i < values.size(); ++i) {
            addresses.inputs.push_back(inputs.emplace_back(item.inputs[i].bytes()).data());
            for (std::size_t at = 0; at < values[i].size(); ++at) {
                item.inputs[i].dtype->format.setValue(addresses.inputs[i], at, values[i][at]);
            }
        }
        Plugin reference(libraryOf(folder, referenceFile), referenceFile, Status::InvalidReference, item);
        EXPECT_TRUE(reference.asksForHost());
        reference.place(std::nullopt);
        reference.run(addresses, 0);
        std::vector<double> result(item.outputs[0].values());
        for (std::size_t at = 0; at < result.size(); ++at) {
            result[at] = item.outputs[0].dtype->format.valueAt(output.data(), at);
        }
        return result;
    }

    const std::string harness = thisProgram().replace_filename("kernelscope-harness");
    TempFolder temp;
};

TEST_F(Cuda, TheGemmReferenceTransposesB) {
    EXPECT_THAT(referenceOutput(gemm(), {{1, 2, 0, 0, 0, 0, 0, 3, /**/ 0, 1, 0, 0, 0, 0, 0, 0, /**/ -1},
                                         {1, 1, 1, 1, 1, 1, 1, 1, /**/ 10, 20, 0, 0, 0, 0, 0, 100}}),
                ElementsAre(6, 350, 1, 20, -1, -10));
}

// The first row's mean square is 1.5 and the second's 13.5, so with an epsilon of 2.5 they are divided by 2
// and 4.
TEST_F(Cuda, TheRmsNormReferencesUseTheStatedEpsilon) {
    const std::vector<double> weight{1, 3, 1, 1, 1, 1, 1, 1};
    const auto expected = ElementsAre(1, -3, 1, 0, 0, 0, 0, 0, 1.5, 4.5, 0, 0, 0, 0, 0, -1.5);
    EXPECT_THAT(referenceOutput(rmsnorm(false), {{2, -2, 2, 0, 0, 0, 0, 0, 6, 6, 0, 0, 0, 0, 0, -6}, weight}),
                expected);
    EXPECT_THAT(referenceOutput(rmsnorm(true), {{1, -2, 2, 5, 0, 0, 0, 0, 6},
                                                {1, 0, 0, -5, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, -6},
                                                weight}),
                expected);
}

TEST_F(Cuda, TheStartersAgreeWithTheirReferencesWhenEmulated) {
    for (auto problem : {gemm(), rmsnorm(false), rmsnorm(true)}) {
        problem.tolerance.matchedRatio = 1;
        JobRequest request = scaffolded(problem);
        request.target.harnessPath = emulatingHarness();
        request.measuring = {.warmups = 0, .samples = 1, .rounds = 1};
        EXPECT_EQ(run(request).message(), "2 cases passed") << problem.operation;
    }
}

// The folder brings the plug-in header of its release, so this checks that the harness still speaks it.
TEST_F(Cuda, AReleasedJobFolderStillPassesWhenEmulated) {
    ASSERT_TRUE(outputOf({"tar", "-xzf", RELEASED_JOB, "-C", temp.path()}));
    JobRequest request{.folder = temp.path("job")};
    request.target.harnessPath = emulatingHarness();
    request.measuring = {.warmups = 0, .samples = 1, .rounds = 1};
    EXPECT_EQ(run(request).message(), "2 cases passed");
}

TEST_F(Cuda, ACompileGivesEachKernelsResources) {
    JobProblem problem = rmsnorm(false);
    problem.nvccFlags = {"-arch=sm_90"};
    JobRequest request = scaffolded(problem);
    request.defines = {{"COUNT", "100"}};
    std::ofstream(request.folder / kernelFile, std::ios::app) << R"(
template <int count> __global__ void __launch_bounds__(1024) crowded(volatile float* x) {
    float kept[count];
#pragma unroll
    for (int i = 0; i < count; ++i) kept[i] = x[i];
#pragma unroll
    for (int i = 0; i < count; ++i) x[i] = kept[count - 1 - i];
}
template __global__ void crowded<COUNT>(volatile float*);)";
    const Ran ran = run(request);
    ASSERT_EQ(ran.kernels.size(), 2U) << ran.log;
    EXPECT_EQ(ran.kernels[0].name, "crowded<100>");
    EXPECT_GT(ran.kernels[0].spillBytes, 0);
    EXPECT_EQ(ran.kernels[1].name, "normalise");
    EXPECT_EQ(ran.kernels[1].sharedBytes, 128);
    EXPECT_EQ(ran.kernels[1].spillBytes, 0);
    EXPECT_EQ(ran.kernels[1].blockThreads, 512);
    EXPECT_TRUE(ran.kernels[1].blockIsStated);
}

TEST_F(Cuda, ACompileErrorLeadsToTheUsersLine) {
    const JobRequest request = scaffolded(rmsnorm(false));
    std::ofstream(request.folder / kernelFile)
        << "#include \"kernelscope_plugin.h\"\nint ks_run(const ks_call*) { oops; }\n";
    const Ran ran = run(request);
    EXPECT_EQ(exitStatusOf(ran.outcome()), 3);
    EXPECT_THAT(ran.message(), HasSubstr("kernel.cu(2): error: identifier \"oops\" is undefined"));
    ASSERT_FALSE(ran.diagnostics.empty());
    EXPECT_EQ(ran.diagnostics[0].file, request.folder / kernelFile);
    EXPECT_EQ(ran.diagnostics[0].line, 2);
}

TEST_F(Cuda, ABlankJobCompilesWhateverItsNamesAndNeverPasses) {
    const JobProblem problem{.operation = "odd\n#error */ \\",
                             .inputs = {tensor("new", "int32", {"call"}),
                                        tensor("new", "fp6\n#error", {"4", "\");"}),
                                        {.name = "stream", .dtype = "bool"}},
                             .outputs = {tensor("linux", "fp8_e4m3", {})}};
    ASSERT_TRUE(createFiles(temp.path("job"), scaffoldFiles(problem)));
    const Ran ran = run({.folder = temp.path("job")});
    EXPECT_EQ(ran.outcome(), hasGpu() ? Outcome::BadInput : Outcome::NoGpu) << ran.message();
    for (const auto* words : {"kernel.cu is not written", "reference.cu is not written", "add cases",
                              "how to fill \"new\"", "\"stream\" a value"}) {
        EXPECT_THAT(ran.message(), HasSubstr(words));
    }
    EXPECT_TRUE(ran.results.empty());
}

TEST_F(Cuda, WithoutAGpuTheSelfTestCompilesAndSaysSo) {
    if (hasGpu()) {
        GTEST_SKIP() << "This machine has a GPU";
    }
    EXPECT_THAT(survey({}, {}).gpus.reason.value(), HasSubstr("driver"));
    std::string said;
    const Ending ending = runProcess({{harness, "selftest"}},
                                     {.onLine = [&](Channel, std::string_view line) { said += line; }});
    EXPECT_EQ(ending.code, 4);
    EXPECT_THAT(said, testing::StartsWith("Compiled, not run. "));
    EXPECT_THAT(joined(outputOf({"ldd", harness}).value()), testing::Not(HasSubstr("libcu")));
}

TEST_F(Cuda, OnAGpuTheSelfTestAndTheStartersPass) {
    if (!hasGpu()) {
        GTEST_SKIP() << "This machine has no GPU";
    }
    std::string said;
    EXPECT_TRUE(
        runProcess({{harness, "selftest"}},
                   {.onLine = [&](Channel, std::string_view line) { said.append(line).append("\n"); }})
            .succeeded())
        << said;
    for (const auto& problem : {gemm(), rmsnorm(false), rmsnorm(true)}) {
        EXPECT_EQ(run(scaffolded(problem)).message(), "2 cases passed") << problem.operation;
    }
}

TEST_F(Cuda, EveryOperationOfTheCatalogHasAFolderThatCompiles) {
    if (realData().empty()) {
        GTEST_SKIP() << "KERNELSCOPE_REAL_DATA is not set";
    }
    Shelf shelf;
    shelf.add(Input::file(realExport()));
    const Snapshot& snapshot = *shelf.snapshot();
    std::string blanks;
    std::map<std::string, std::string> starters;
    int withoutCases = 0;
    for (const auto& operation : snapshot.records().operations) {
        const auto published = publishedProblem(snapshot, operation, nullptr, [&](const Digest& digest) {
            return *shelf.library().catalog().manifestJson(digest);
        });
        const auto files = scaffoldFiles(*published);
        const auto problem = parseProblem(files[0].content, published->operation);
        ASSERT_TRUE(problem) << published->operation << problem.error().message;
        EXPECT_EQ(*findOperation(snapshot, problem->operation), &operation);
        EXPECT_THAT(joined(openQuestions(*problem)), testing::Not(HasSubstr("replace the dtype")));
        withoutCases += problem->cases.empty() ? 1 : 0;
        if (unwrittenLine(files[1].content)) {
            blanks += replaced(files[1].content, "ks_run(", fmt::format("run_{}(", operation.digest.brief()));
        } else if (!problem->cases.empty()) {
            EXPECT_THAT(openQuestions(*problem), testing::IsEmpty()) << problem->operation;
            starters[problem->operation] = files[1].content + files[2].content;
        }
    }
    EXPECT_EQ(snapshot.records().operations.size(), 449U);
    EXPECT_EQ(withoutCases, 107);
    EXPECT_THAT(starters["004_gemm_n128_k2048"], HasSubstr("wmma"));
    EXPECT_THAT(starters["025_rmsnorm_h4096"],
                testing::AllOf(HasSubstr("epsilon = 1e-05F"), testing::Not(HasSubstr("1e-6"))));
    EXPECT_THAT(starters["fused_add_rmsnorm_h7168"],
                HasSubstr("1e-06F;\nconstexpr bool addsResidual = true"));
    EXPECT_FALSE(starters.contains("gemm_mxfp4_n2048_k2048"));

    // As one file, since nvcc takes seconds to start.
    const JobRequest request = scaffolded({.operation = "all", .outputs = {tensor("y", "fp32", {})}});
    std::ofstream(request.folder / kernelFile, std::ios::app) << blanks;
    const Ran ran = run(request);
    EXPECT_THAT(ran.message(), HasSubstr("not written yet"));
    EXPECT_THAT(ran.diagnostics, testing::IsEmpty());
}

} // namespace
} // namespace ks::test
