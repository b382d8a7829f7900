#include "models/base/text.h"
#include "runner/jobs/official_fills.h"
#include "runner/jobs/sol_variant.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>

#include <fstream>

namespace ks::test {
namespace {

using namespace runner;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string reference =
    "def run(X, lambda_, scale, gate_weight, ids):\n    return X * scale  # licensed\n";

class SolScaffold : public testing::Test, public CliDriver {
protected:
    SolScaffold() {
        folder.write("set/definition.json",
                     R"({"name": "042_scale", "reference": )" + Json(reference).dump() + R"(,
            "axes": {"N": {"type": "var"}, "k": {"type": "const", "value": 16}},
            "inputs": {"X": {"shape": ["N", "k"], "dtype": "bfloat16"}, "lambda": {"shape": null, "dtype": "bool"},
                "scale": {"shape": null, "dtype": "float32"}, "gate_weight": {"shape": ["k", "k"], "dtype": "float32"},
                "ids\n):import os": {"shape": ["N"], "dtype": "int32"}},
            "outputs": {"y": {"shape": ["N", "k"], "dtype": "float8_e4m3fn"}}})");
        folder.write(
            "set/workload.jsonl",
            R"({"uuid": "u", "axes": {"N": 3}, "tolerance": {"max_atol": 1e-05}, )"
            R"("inputs": {"scale": {"type": "scalar", "value": 2.0}, "lambda": {"type": "scalar", "value": true}}})");
        json({"import", folder.path("set")});
    }

    std::string file(const std::string& path) const { return readFile(folder.path(path)); }
    Result<JobPlan> planOf(const std::string& job, Defines defines = {}) const {
        return planJob({.harness = HarnessKind::SolExecBench,
                        .folder = folder.path(job),
                        .defines = std::move(defines)});
    }
};

TEST_F(SolScaffold, InPyTorchItIsTheReferenceUntilItIsEdited) {
    expectFields(json({"scaffold", "042", folder.path("job"), "--language", "pytorch"}),
                 {{"harness", "sol-execbench"}, {"cases", 1}, {"toDo", Json::array()}});
    EXPECT_THAT(file("job/kernel.py"),
                HasSubstr("reference.run(X, lambda2, scale, gate_weight, ids___import_os)"));
    EXPECT_EQ(file("job/reference.py"), reference);
    EXPECT_THAT(file("job/workload.jsonl"), HasSubstr(R"("value": 2.0})"));
    EXPECT_EQ(nlohmann::ordered_json::parse(file("job/definition.json")),
              nlohmann::ordered_json::parse(file("set/definition.json")));
    EXPECT_EQ(planOf("job")->solution, "official reference");
    EXPECT_THAT(planOf("job")->described(),
                testing::StartsWith("This runs imported code: the 2 lines of the problem's reference"));

    std::ofstream(folder.path("job/kernel.py"), std::ios::app) << "# mine\n";
    EXPECT_EQ(planOf("job")->solution, "job");
}

TEST_F(SolScaffold, NoExportHoldsTheReference) {
    json({"scaffold", "042_scale", folder.path("job"), "--language", "pytorch"});
    const auto program =
        writeScript(folder, "sol",
                    R"(echo '{"definition": "042_scale", "workload": {"uuid": "u", "axes": {}},)"
                    R"( "evaluation": {"status": "PASSED", "performance": {"latency_ms": 1}}}')");
    json({"rerun", folder.path("job"), "--sol-execbench-path", program});
    EXPECT_EQ(json({"trials"})[0]["solution"], "official reference");
    json({"trial-restore", "1", folder.path("back")});
    EXPECT_TRUE(std::filesystem::exists(folder.path("back/kernel.py")));
    EXPECT_FALSE(std::filesystem::exists(folder.path("back/reference.py")));
}

TEST_F(SolScaffold, InTritonADefineSetsATopLevelName) {
    EXPECT_EQ(json({"scaffold", "042_scale", folder.path("job"), "--language", "triton"})["toDo"][0]["file"],
              folder.path("job/kernel.py"));
    EXPECT_THAT(file("job/kernel.py"),
                AllOf(HasSubstr("    y,  # output: fp8_e4m3 [n, k]\n):\n    n = X.shape[0]\n    k = 16\n")));
    std::ofstream(folder.path("job/kernel.py"), std::ios::app)
        << "WARPS: tl.constexpr = tl.constexpr(4)\nBLOCK_2 = 7\nBLOCK == 3\n";
    EXPECT_THAT(solutionOf(*planOf("job", {{"BLOCK", "64"}, {"WARPS", "8"}}))->files[0].content,
                AllOf(HasSubstr("\nBLOCK = 64\n"),
                      testing::EndsWith("WARPS: tl.constexpr = tl.constexpr(8)\nBLOCK_2 = 7\nBLOCK == 3\n")));
    EXPECT_THAT(planOf("job", {{"count", "1"}}).error().message, HasSubstr("has no count to set"));
}

TEST_F(SolScaffold, InCudaItHasABindingAndTheUsersArchitectureStands) {
    json({"scaffold", "042_scale", folder.path("job"), "--from", folder.path("set"), "--language", "cuda"});
    EXPECT_THAT(file("job/binding.cpp"),
                AllOf(HasSubstr("bool in_lambda,\n         double in_scale,"),
                      HasSubstr("call.axis_n = in_x.size(0);"), HasSubstr("PYBIND11_MODULE")));
    EXPECT_THAT(file("job/kernel.h"),
                AllOf(HasSubstr("const __nv_bfloat16* in_x;"), HasSubstr("    __nv_fp8_e4m3* out_y;"),
                      HasSubstr("axis_k = 16;")));
    const auto carried = [&] { return solFilesToCarry(*planOf("job", {{"BLOCK", "64"}})).at(3).content; };
    EXPECT_THAT(carried(),
                AllOf(HasSubstr("-DBLOCK=64"), HasSubstr(architectureMark), HasSubstr("-Xptxas=-v")));
    folder.write("job/solution.json", replaced(file("job/solution.json"), "-O3", "-arch=sm_80"));
    EXPECT_THAT(carried(), Not(HasSubstr(architectureMark)));
}

TEST_F(SolScaffold, ANativeJobHasTheOfficialFills) {
    EXPECT_EQ(json({"scaffold", "042_scale", folder.path("job")})["harness"], "kernelscope-harness");
    const auto problem = Json::parse(file("job/problem.json"));
    EXPECT_EQ(problem["inputs"][3]["fill"]["kind"], "weights");
    expectFields(problem["cases"][0]["tolerance"], {{"atol", 1e-5}, {"official", true}});

    // Only the reference can make these inputs.
    folder.write("set/workload.jsonl",
                 R"({"uuid": "u", "axes": {"N": 3}, "inputs": {"ids\n):import os": {"type": "custom"}}})");
    json({"scaffold", "042_scale", folder.path("own"), "--from", folder.path("set")});
    const auto own = Json::parse(file("own/problem.json"));
    EXPECT_EQ(own["inputs"][4]["fill"], nullptr);
    EXPECT_EQ(own["cases"][0]["tolerance"]["official"], false);
}

TEST_F(SolScaffold, WithoutTheFolderItSaysWhatToImport) {
    import(exportOf({Entry{"Team Ant", 1000}}));
    EXPECT_EQ(run({"scaffold", "007_toy_gemm", folder.path("job"), "--language", "triton"}), 1);
    EXPECT_THAT(err, HasSubstr("lacks the folder of 007_toy_gemm"));
    EXPECT_EQ(
        run({"scaffold", "042_scale", folder.path("job"), "--language", "triton", "--harness", "native"}), 2);
    EXPECT_FALSE(std::filesystem::exists(folder.path("job")));
    EXPECT_EQ(json({"scaffold", "007_toy_gemm", folder.path("job"), "--language", "cuda"})["harness"],
              "kernelscope-harness");
}

TEST(OfficialFills, GoByNameShapeAndDescription) {
    using enum FillKind;
    const auto fill = [](const char* name, std::vector<std::string> shape = {"a", "b"},
                         const char* description = "", const char* dtype = "bf16") {
        return officialFill({.dtype = dtype, .shape = std::move(shape)}, name, description).value();
    };
    EXPECT_EQ(fill("up_proj2").kind, Weights);
    EXPECT_EQ(fill("weight", {"a"}).kind, Normal);
    EXPECT_EQ(fill("weight", {"a", "b"}, "", "fp8_e4m3").kind, Clamped);
    EXPECT_EQ(fill("input_layernorm1_weight").parameters[0], runner::Quantity(1.0));
    EXPECT_EQ(fill("norm_bias").kind, Constant);
    EXPECT_EQ(fill("running_var").kind, Positive);
    EXPECT_EQ(fill("attention_mask", {"s", "s"}).kind, CausalMask);
    EXPECT_EQ(fill("attention_mask").kind, Integers);
    EXPECT_EQ(fill("keep_mask", {"a"}, "Binary").kind, Integers);
    EXPECT_EQ(fill("keep_mask").kind, Normal);
    EXPECT_EQ(fill("A").kind, Uniform);
    EXPECT_EQ(fill("a").kind, Normal);
    EXPECT_EQ(fill("p", {"a"}, "Output of the Softmax").kind, Softmax);
}

} // namespace
} // namespace ks::test
