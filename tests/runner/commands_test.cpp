#include "models/library/trial_store.h"
#include "models/trials/trial.h"
#include "models/trials/trial_set.h"
#include "runner/system/process.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>

#include <fstream>

namespace ks::test {
namespace {

using testing::HasSubstr;

const Entry ant{"Team Ant", 1000};
const Entry other{.operation = "008_toy_softmax"};

class RunnerCommands : public testing::Test, public CliDriver {
protected:
    void SetUp() override { import(exportOf({ant, other})); }

    int rerun(const ToyJob& job, std::vector<std::string> more = {}) {
        more.insert(more.begin(),
                    {"rerun", job.request.folder, "--harness-path", job.request.target.harnessPath});
        return run(more);
    }
};

TEST_F(RunnerCommands, DevicesListsThemOrSaysWhyNot) {
    const ToyJob job({});
    ASSERT_EQ(run({"devices", "--json", "--harness-path", job.request.target.harnessPath}), 0);
    EXPECT_EQ(Json::parse(out)["devices"][0]["name"], "Toy T100");
    EXPECT_EQ(Json::parse(out).at("reason"), nullptr);

    // With no harness, nvidia-smi is asked.
    const auto askWith = [&](const std::string& smi) {
        writeScript(folder, "nvidia-smi", smi);
        EXPECT_EQ(run({"devices", "--json", "--harness-path", folder.path("absent"), "--setup",
                       "PATH='" + folder.path() + "':$PATH"}),
                  0);
        return Json::parse(out);
    };
    EXPECT_EQ(askWith("echo '0, Toy T200, 9.0, b, 1024, 580.1, 1, 1, 1, 0x0'")["devices"][0]["driver"],
              "580.1");
    const auto none = askWith("echo 'NVIDIA-SMI has failed'; exit 9");
    EXPECT_EQ(none["devices"], Json::array());
    EXPECT_THAT(none["reason"].get<std::string>(), HasSubstr("Install NVIDIA's driver"));
    EXPECT_EQ(run({"devices", "--host", "a b"}), 2);
}

TEST_F(RunnerCommands, ARerunKeepsItsSourceAndCommit) {
    if (!runner::findProgram("git")) {
        GTEST_SKIP() << "git is not installed";
    }
    const ToyJob job({Way::Right});
    const auto git = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"git", "-C", job.request.folder, "-c", "user.name=Toy", "-c",
                                     "user.email=toy@example.org"});
        return runner::outputOf(words).value();
    };
    git({"init"});
    git({"add", "."});
    git({"commit", "--no-gpg-sign", "-m", "First"});
    ASSERT_EQ(rerun(job), 0) << err;
    std::ofstream(job.request.folder / "tile.h") << "// unrolled\n";
    ASSERT_EQ(rerun(job), 0) << err;
    EXPECT_EQ(json({"trials"})[0]["commit"], git({"rev-parse", "HEAD"}).at(0));
    run({"trial", "1", "2", "--diff"});
    EXPECT_THAT(out, HasSubstr("+// unrolled\n"));
    EXPECT_THAT(out, HasSubstr(", with uncommitted changes"));
    json({"trial-restore", "2", folder.path("back")});
    EXPECT_EQ(readFile(folder.path("back/kernel.cu")), readFile(job.request.folder / "kernel.cu"));
}

TEST_F(RunnerCommands, ScaffoldWritesANewFolderAndSaysWhatIsLeft) {
    ASSERT_EQ(run({"scaffold", "007_TOY_GEMM", folder.path("a/job"), "--json"}), 0) << err;
    const auto made = Json::parse(out);
    EXPECT_EQ(made["cases"], 1);
    EXPECT_EQ(made["toDo"][0]["file"], folder.path("a/job/kernel.cu"));
    EXPECT_EQ(Json::parse(readFile(folder.path("a/job/problem.json")))["cases"][0]["axes"]["rows"], 64);

    folder.write("a/job/kernel.cu", "mine");
    EXPECT_EQ(run({"scaffold", "007_toy_gemm", folder.path("a/job")}), 1);
    EXPECT_EQ(readFile(folder.path("a/job/kernel.cu")), "mine");

    EXPECT_EQ(run({"scaffold", other.digest().brief(), folder.path("b")}), 0);
    EXPECT_THAT(out, HasSubstr("for 008_toy_softmax"));
    EXPECT_EQ(run({"scaffold", "softmax", folder.path("c")}), 1);
    EXPECT_THAT(err, HasSubstr("Did you mean 008_toy_softmax?"));
}

TEST_F(RunnerCommands, ScaffoldTakesAProblemFolder) {
    folder.write("sol/definition.json", R"({"name": "scale", "axes": {"n": {"type": "var"}},
        "inputs": {"a": {"dtype": "float32"}}, "outputs": {"y": {"shape": ["n"], "dtype": "float32"}}})");
    folder.write("sol/workload.jsonl",
                 R"({"uuid": "u", "axes": {"n": 3}, "inputs": {"a": {"type": "scalar", "value": 7}}})");
    EXPECT_EQ(run({"scaffold", "shift", folder.path("job"), "--from", folder.path("sol")}), 1);
    ASSERT_EQ(run({"scaffold", "scale", folder.path("job"), "--from", folder.path("sol")}), 0) << err;
    EXPECT_EQ(Json::parse(readFile(folder.path("job/problem.json")))["cases"][0]["scalars"]["a"], 7);
}

TEST_F(RunnerCommands, ARerunBecomesATrialAndANote) {
    const ToyJob job({});
    job.usePublishedCase();
    ASSERT_EQ(rerun(job, {"--repeats", "5", "--note", ant.digest().brief(), "--json"}), 0) << err << out;
    const auto result = Json::parse(out);
    EXPECT_EQ(result["outcome"], "passed");
    EXPECT_EQ(result["cases"][0]["latencyNs"], 1025);
    EXPECT_EQ(result["cases"][0]["lowerQuartileNs"], 1024);
    EXPECT_THAT(err, HasSubstr("run . --device=0"));

    const auto opened = Library::open(library);
    const TrialPtr trial = *opened->trials().find(result["trial"]);
    EXPECT_EQ(trial->timer, "cupti");
    EXPECT_EQ(trial->gpu, "Toy T100");
    EXPECT_EQ(trial->cases.at(0).samplesNs.size(), 5U);
    EXPECT_THAT(trial->details,
                testing::Contains(
                    TrialDetail{"kernel.cu", Digest::of(readFile(job.request.folder / "kernel.cu")).text()}));
    const Note note = opened->notebook()->notes.at(0);
    EXPECT_EQ(note.run, ant.digest());
    EXPECT_EQ(note.measuredNs, 1025);

    ASSERT_EQ(rerun(job), 0);
    EXPECT_THAT(out, HasSubstr("Saved as trial 2"));
    EXPECT_THAT(out, HasSubstr("Passed: 1 of 1 case"));
}

TEST_F(RunnerCommands, ExitStatusesTellTheOutcomesApart) {
    const ToyJob job({Way::Right, Way::Wrong, Way::Crashes, Way::Right});
    EXPECT_EQ(rerun(job, {"--dry-run"}), 0);
    EXPECT_EQ(rerun(job, {"--cases", "9"}), 2);
    EXPECT_EQ(rerun(job, {"--repeats", "0"}), 2);
    EXPECT_EQ(rerun(job, {"--note", other.digest().brief()}), 2);
    EXPECT_EQ(run({"rerun", folder.path(), "--json"}), 2);
    EXPECT_EQ(Json::parse(out)["outcome"], "bad_input");
    EXPECT_EQ(run({"rerun", job.request.folder, "--harness-path", folder.path("absent")}), 4);
    EXPECT_TRUE((*Library::open(library)->trials().list())->trials.empty());

    EXPECT_EQ(rerun(job, {"--cases", "1-2"}), 1);
    EXPECT_EQ(rerun(job, {"--note", ant.digest().brief()}), 5);
    const TrialPtr cut = *Library::open(library)->trials().find(2);
    EXPECT_TRUE(cut->cases.at(0).passed());
    EXPECT_EQ(cut->cases.at(3).status, Status::IncompleteEvidence);
    EXPECT_FALSE(Library::open(library)->notebook()->notes.at(0).measuredNs);

    std::ofstream(job.request.folder / "kernel.cu") << "kernel.cu(1): error: planted\n";
    EXPECT_EQ(rerun(job, {"--json"}), 3);
    EXPECT_EQ(Json::parse(out)["diagnostics"][0]["line"], 1);
}

TEST_F(RunnerCommands, AResultThatCantBeSavedIsStillPrinted) {
    library = folder.write("not a library", std::string(2000, 'x'));
    EXPECT_EQ(rerun(ToyJob({Way::Right})), 1);
    EXPECT_THAT(out, HasSubstr("1.05 µs"));
    EXPECT_THAT(err, HasSubstr("could not be saved"));
}

} // namespace
} // namespace ks::test
