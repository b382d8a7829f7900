#include "models/base/text.h"
#include "runner/jobs/sweep_plan.h"
#include "runner/system/process.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/runner/servers.h"
#include "tests/runner/toy_job.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>

namespace ks::test {
namespace {

using namespace runner;
using testing::ElementsAre;
using testing::HasSubstr;

std::string gridOf(const std::vector<std::string>& terms) {
    const auto variants = variantsOf(terms);
    std::vector<std::string> texts;
    std::ranges::transform(variants ? *variants : std::vector<Defines>(), std::back_inserter(texts),
                           describeDefines);
    return variants ? joined(texts, "|") : variants.error();
}

TEST(Grid, HasEachCombinationOnce) {
    EXPECT_EQ(gridOf({"A=1, 2,1", "b = x,-0.5", "FAST"}),
              "A=1 b=x FAST=1|A=1 b=-0.5 FAST=1|A=2 b=x FAST=1|A=2 b=-0.5 FAST=1");
    EXPECT_THAT(gridOf({"A=1", "A=2"}), HasSubstr("A is given twice"));
    EXPECT_THAT(gridOf({"A=1,"}), HasSubstr("is no value for A"));
    EXPECT_THAT(gridOf({"A=$(x)"}), HasSubstr("is no value for A"));
    EXPECT_THAT(gridOf({"=1"}), HasSubstr("must be a name"));
    const std::string ten = "=0,1,2,3,4,5,6,7,8,9";
    EXPECT_THAT(gridOf({"A" + ten, "B" + ten, "C" + ten, "D=1,2"}), HasSubstr("at most 1,000 variants"));
}

TEST(SweepChoice, LeavesOutFailuresAndOtherGpus) {
    const auto variant = [](const char* gpu, std::vector<double> times) {
        return SweepVariant{.gpu = gpu, .timesNs = std::move(times)};
    };
    const SweepChoice choice({.cases = {{}, {}},
                              .variants = {variant("fast", {1, 1}),
                                           variant("a", {4, 16}),
                                           variant("a", {9, 9}),
                                           variant("a", {2, 0}),
                                           {}}});
    EXPECT_THAT(choice.ranking(), ElementsAre(1, 2));
    EXPECT_EQ(choice.best(0), 3U);
    EXPECT_EQ(choice.best(1), 2U);
    EXPECT_DOUBLE_EQ(choice.combinedNs().value(), std::sqrt(18));
    EXPECT_TRUE(choice.isApart(0));
}

class Sweeps : public testing::Test, public CliDriver {
protected:
    Json sweep(std::vector<std::string> more, int status = 0) {
        more.insert(more.begin(),
                    {"rerun", job.request.folder, "--harness-path", job.request.target.harnessPath, "--json",
                     "--rounds", "1", "--warmups", "0", "--repeats", "1"});
        EXPECT_EQ(run(more), status) << out << err;
        return Json::parse(out);
    }

    /// Makes each variant note its GPU, and how many run beside it. `before` runs first, in the shell.
    void watchHarness(const std::string& before = "") {
        job.request.target.harnessPath = writeScript(
            job.temp, "watched",
            fmt::format(R"sh([ "$1" = run ] || exec {1} "$@"
here={0}; {2}
: >"$here/running.$$"; sleep 0.2
echo "$3 $(ls "$here" | grep -c '^running')" >>"$here/seen"
{1} "$@"; status=$?; rm "$here/running.$$"; exit $status)sh",
                        shellWord(job.temp.path()), shellWord(job.request.target.harnessPath), before));
    }

    std::set<std::string> seen(std::size_t word) const {
        std::set<std::string> words;
        const auto text = readFile(job.temp.path("seen"));
        for (const auto line : split(trimmed(text), "\n")) {
            words.emplace(split(line, " ").at(word));
        }
        return words;
    }

    ToyJob job{{Way::Right, Way::Right}};
};

TEST_F(Sweeps, EachVariantIsATrialAndOneThatFailsCostsOnlyItself) {
    const auto result = sweep({"-D", "TILE=0,2,5", "-DPAD=0,100"});
    EXPECT_EQ(result["outcome"], "passed");
    ASSERT_EQ(result["variants"].size(), 6U);
    expectFields(
        result["variants"][1],
        {{"defines", {{"TILE", "0"}, {"PAD", "100"}}}, {"outcome", "compile_error"}, {"trial", nullptr}});
    EXPECT_THAT(result["variants"][1]["message"].get<std::string>(), HasSubstr("too much shared data"));
    EXPECT_EQ(result["variants"][4]["kernels"][0]["registers"], 37);
    EXPECT_EQ(result["best"], Json({{"TILE", "2"}, {"PAD", "0"}}));

    const auto trials = json({"trials"});
    ASSERT_EQ(trials.size(), 4U);
    expectFields(trials[0], {{"sweep", "1"}, {"solution", "it's a $job TILE=2 PAD=0"}});
    EXPECT_EQ(json({"versions", "4"})[3]["regressed"], false) << "variants are no versions of each other";

    ASSERT_EQ(run({"sweep", "1", "--cases", "--csv"}), 0);
    EXPECT_THAT(out, testing::StartsWith("axis_n,axis_way,define_TILE,define_PAD,latencyNs,gain,trial"));
    EXPECT_THAT(out, testing::AllOf(HasSubstr("200,0,2,0,1004,1,1"), HasSubstr("201,0,5,0,1104,1.18")));
    run({"sweep", "1"});
    EXPECT_THAT(out, HasSubstr("Of 6 variants: 4 passed; 2 didn't compile"));

    EXPECT_EQ(sweep({"-D", "TILE=0,2,5", "-DPAD=0,100"})["sweep"], 2)
        << "a finished sweep is measured afresh";
    json({"trial-remove", "1"});
    EXPECT_EQ(json({"sweep", "1"})[0]["trial"], nullptr);
    json({"sweep-remove", "1"});
    EXPECT_EQ(json({"sweeps"}).size(), 1U);
    EXPECT_EQ(run({"sweep", "1"}), 1);
}

TEST_F(Sweeps, ItsOutcomeSaysWhetherAnyVariantCanBeUsed) {
    EXPECT_EQ(sweep({"-D", "TILE=0", "-D", "PAD=1,2"}, 3)["outcome"], "compile_error");
    EXPECT_EQ(sweep({"-D", "TILE=1,2", "--profile", "1"}, 2)["outcome"], "bad_input");
    job.request.target.harnessPath = job.temp.path("absent");
    const auto halted = sweep({"-D", "TILE=1,2,3"}, 4);
    EXPECT_EQ(halted["variants"][0]["outcome"], "tool_missing");
    EXPECT_EQ(halted["variants"][2]["message"], "It was not started");
}

TEST_F(Sweeps, SpreadsOverTheGpusOfOneModel) {
    watchHarness();
    const std::string gpus = "export SCRIPTED_GPUS='Toy T100,Toy T200,Toy T100,Toy T100'";
    sweep({"-D", "TILE=1,2,3,4,5,6", "--setup", gpus, "--parallel", "2"});
    EXPECT_THAT(seen(0), ElementsAre("--device=0", "--device=2"));
    EXPECT_EQ(*seen(1).rbegin(), "2");
    sweep({"-D", "TILE=1,2,3", "--setup", gpus});
    EXPECT_THAT(seen(0), ElementsAre("--device=0", "--device=2", "--device=3"));
}

TEST_F(Sweeps, AnInterruptedOneGoesOnUnlessItsSourceChanged) {
    watchHarness(fmt::format(
        R"sh(case "$*" in *TILE=3*) [ -e "$here/go" ] || {{ kill -s INT {}; sleep 100; }} ;; esac)sh",
        getpid()));
    const std::vector<std::string> grid{"-D", "TILE=1,2,3,4"};
    EXPECT_THAT(sweep(grid, 5)["message"].get<std::string>(), HasSubstr("The same command goes on"));
    job.temp.write(job.request.folder.filename() / "new.h", "");
    EXPECT_EQ(sweep(grid, 5)["sweep"], 2);

    job.temp.write("go", "");
    const auto resumed = sweep(grid);
    EXPECT_EQ(resumed["sweep"], 2);
    EXPECT_THAT(err, HasSubstr("of which 2 are done already"));
    EXPECT_EQ(resumed["variants"][0]["trial"], 3);
    EXPECT_EQ(resumed["variants"][0]["kernels"][0]["registers"], 33);
    EXPECT_EQ(json({"trials"}).size(), 6U);
}

TEST_F(Sweeps, AHundredVariantsRunAsSlurmJobs) {
    if (!SlurmCluster::installed()) {
        GTEST_SKIP() << "Slurm or MUNGE is not installed";
    }
    const SlurmCluster cluster;
    watchHarness(R"sh(echo "$SLURM_JOB_ID" >>"$here/jobs")sh");
    const auto result = sweep(
        {"-D", "TILE=0,1,2,3,4,5,6,7,8,9", "-D", "PAD=0,1,2,3,4,5,6,7,8,9", "--slurm", "--parallel", "3"});
    EXPECT_EQ(result["best"], Json({{"TILE", "3"}, {"PAD", "0"}}));
    EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("90 passed; 10 didn't compile"));
    const auto jobs = readFile(job.temp.path("jobs"));
    const auto ids = split(trimmed(jobs), "\n");
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 100U);
    EXPECT_EQ(*seen(1).rbegin(), "3");
    EXPECT_TRUE(eventually([] { return SlurmCluster::jobs().empty(); }));
}

} // namespace
} // namespace ks::test
