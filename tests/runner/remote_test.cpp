#include "models/base/text.h"
#include "runner/jobs/transport.h"
#include "runner/system/process.h"
#include "tests/runner/servers.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>
#include <pwd.h>
#include <unistd.h>

#include <utility>

namespace ks::test {
namespace {

using namespace runner;
using testing::HasSubstr;

bool hangs(const Ran& sofar) {
    return sofar.hang.has_value();
}

bool queueEmpties() {
    return eventually([] { return SlurmCluster::jobs().empty(); });
}

void expectBothOutcomes(const Ran& ran) {
    EXPECT_EQ(ran.outcome(), Outcome::Failed) << ran.message() << ran.log;
    ASSERT_EQ(ran.results.size(), 2U);
    EXPECT_EQ(ran.results[0].latencyNs, toyMedianNs);
    EXPECT_EQ(ran.results[1].status, Status::IncorrectNumerical);
}

void expectCutShort(const Ran& ran, Outcome outcome) {
    EXPECT_EQ(ran.outcome(), outcome) << ran.message() << ran.log;
    ASSERT_FALSE(ran.results.empty());
    EXPECT_EQ(ran.results[0].latencyNs, toyMedianNs);
    EXPECT_TRUE(ran.hang.value().leavesNothing());
}

/// Every name that reaches a shell holds commands, and would leave a file behind if any were obeyed.
void expectTextStaysText(ToyJob& job) {

    const auto mark = "kernelscope-obeyed-" + Digest::of(job.temp.path()).brief();
    const auto name = fmt::format("-x '\"$(cd;>{0})`cd;>{0}`;cd;>{0} * {{}} %s\\\n.", mark);
    job.temp.write(job.request.folder.filename() / name / name, "a header");
    std::filesystem::rename(job.request.folder, job.temp.path(name));
    job.request.folder = job.temp.path(name);
    job.request.cases = "1-2";
    Target& target = job.request.target;
    target.harnessPath =
        writeScript(job.temp, replaced(name, "\n", " "),
                    fmt::format(R"(find "$2" -type f -exec grep -h '^a header' {{}} + >&2; exec {} "$@")",
                                shellWord(target.harnessPath)));
    const auto comment = replaced(replaced(name, "\n", " "), "'", R"('"'"')");
    target.slurmOptions = target.slurm ? "--comment='" + comment + "'" : "";
    const Ran ran = run(job.request);
    expectBothOutcomes(ran);
    EXPECT_THAT(ran.log, HasSubstr("a header"));
    EXPECT_FALSE(std::filesystem::remove(std::filesystem::path(getpwuid(geteuid())->pw_dir) / mark));
}

TEST(Container, RunsTheJobInsideAndNamesItsOwnFailures) {
    ToyJob job({Way::Right, Way::Wrong, Way::Hangs});
    Target& target = job.request.target;
    target.harnessPath = writeScript(
        job.temp, "inside",
        fmt::format(R"(echo "in $IMAGE, with [$OUTSIDE]"; exec {} "$@")", shellWord(target.harnessPath)));
    target.setup = "export OUTSIDE=toy.sif";
    // It gives the job none of its own surroundings, and like Docker's client it passes no signal on.
    target.container =
        shellWord(
            writeScript(job.temp, "engine",
                        R"(image=$1; shift; exec setsid -w env -i PATH=/usr/bin:/bin IMAGE="$image" "$@")")) +
        " $OUTSIDE";
    const Ran ran = run(job.request, hangs);
    EXPECT_THAT(ran.log, HasSubstr("in toy.sif, with []"));
    expectCutShort(ran, Outcome::Cancelled);

    target.container = "sh -c 'echo no such image >&2; exit 255'";
    EXPECT_EQ(run(job.request).message(), "The container did not start the job: no such image");
    EXPECT_THAT(Target{.container = "sudo docker run -it image"}.fault().value(), HasSubstr("-i and no -t"));
}

class Ssh : public testing::Test {
protected:
    void SetUp() override {
        if (!SshServer::installed()) {
            GTEST_SKIP() << "OpenSSH's server is not installed";
        }
        server.emplace().aim(job.request.target);
    }

    std::optional<SshServer> server;
    ToyJob job{{Way::Right, Way::Wrong, Way::Hangs}};
};

TEST_F(Ssh, RunsAJobAndListsDevices) {
    job.request.cases = "1-2";
    job.request.target.setup = "echo \"over $SSH_CONNECTION\"";
    const Ran ran = run(job.request);
    expectBothOutcomes(ran);
    EXPECT_THAT(ran.log, HasSubstr("over 127.0.0.1"));
    const Survey found = survey(job.request.target, {});
    EXPECT_TRUE(found.hasNative);
    EXPECT_EQ(found.gpus.devices.at(0).name, "Toy T100");
}

TEST_F(Ssh, TextStaysText) {
    expectTextStaysText(job);
}

TEST_F(Ssh, CancellingEndsTheRemoteWork) {
    expectCutShort(run(job.request, hangs), Outcome::Cancelled);
}

TEST_F(Ssh, ALostConnectionEndsTheRemoteWork) {
    bool dropped = false;
    const Ran ran = run(job.request, [&](const Ran& sofar) {
        if (sofar.hang && !std::exchange(dropped, true)) {
            server->dropConnectionOf(sofar.hang->process);
        }
        return false;
    });
    expectCutShort(ran, Outcome::Unreachable);
    EXPECT_THAT(ran.message(), HasSubstr("The connection to toy was lost"));
}

TEST_F(Ssh, TellsItsOwnFailuresFromTheHarnesses) {
    job.request.target.harnessPath = writeScript(job.temp, "other", "exit 255");
    EXPECT_EQ(run(job.request).outcome(), Outcome::Crashed);
    for (const auto& [host, words] :
         {std::pair{"stranger", "Host key verification failed"}, {"keyless", "Permission denied"}}) {
        server->aim(job.request.target, host);
        const Ran ran = run(job.request);
        EXPECT_EQ(ran.outcome(), Outcome::Unreachable);
        EXPECT_THAT(ran.message(), HasSubstr(words));
    }
}

/// The parameter says whether the cluster is behind ssh.
class Slurm : public testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        if (!SlurmCluster::installed() || (GetParam() && !SshServer::installed())) {
            GTEST_SKIP() << "Slurm, MUNGE or OpenSSH's server is not installed";
        }
        cluster.emplace();
        if (GetParam()) {
            server.emplace("SLURM_CONF=" + cluster->configuration()).aim(job.request.target);
        }
        job.request.target.slurm = true;
        job.request.target.slurmOptions = "--comment='a toy job'";
    }

    std::optional<SlurmCluster> cluster;
    std::optional<SshServer> server;
    ToyJob job{{Way::Right, Way::Wrong, Way::Hangs}};
};

TEST_P(Slurm, RunsAndCancels) {
    JobRequest request = job.request;
    request.cases = "1-2";
    request.target.setup = "echo \"on $SLURMD_NODENAME\"";
    const Ran ran = run(request);
    expectBothOutcomes(ran);
    EXPECT_THAT(ran.log, HasSubstr("on node"));

    expectCutShort(run(job.request, hangs), Outcome::Cancelled);
    EXPECT_TRUE(queueEmpties());
}

TEST_P(Slurm, AsksForProcessorsAndMemoryAndCanUseAContainer) {
    job.request.target.slurmOptions = Target().slurmOptions;
    job.request.target.setup = "echo \"given $SLURM_CPUS_PER_TASK and $(squeue -h -o %m)\"";
    job.request.target.container = "env -i PATH=$PATH";
    const Ran ran = run(job.request, hangs);
    EXPECT_THAT(ran.log, HasSubstr("given 4 and 32G"));
    expectCutShort(ran, Outcome::Cancelled);
    EXPECT_TRUE(queueEmpties());
}

TEST_P(Slurm, TextStaysText) {
    expectTextStaysText(job);
}

TEST_P(Slurm, ReportsRefusalsAndLeavesNothingQueued) {
    const Ran ended = run(job.request, [cancelled = false](const Ran& sofar) mutable {
        if (sofar.hang && !std::exchange(cancelled, true)) {
            EXPECT_TRUE(outputOf({"scancel", SlurmCluster::jobs().at(0)}));
        }
        return false;
    });
    expectCutShort(ended, Outcome::Unreachable);
    EXPECT_THAT(ended.message(), HasSubstr("Slurm ended the job"));
    ASSERT_TRUE(queueEmpties());

    // The order of Slurm's signals in which the harness ends before its script does.
    JobRequest late = job.request;
    late.target.harnessPath =
        writeScript(job.temp, "other", R"(echo '*** STEP 1.0 CANCELLED AT 9:00 DUE TO TIME LIMIT ***' >&2
echo '{"protocol":1,"event":"finished","outcome":"crashed","message":"signal 15"}'; exit 5)");
    EXPECT_EQ(run(late).outcome(), Outcome::TimedOut);

    job.request.target.slurmOptions = "--partition=closed";
    const Ran waiting =
        run(job.request, [](const Ran& sofar) { return sofar.log.find("queued") != std::string::npos; });
    EXPECT_EQ(waiting.outcome(), Outcome::Cancelled) << waiting.message();
    EXPECT_TRUE(queueEmpties());

    job.request.target.slurmOptions = "--partition=absent";
    EXPECT_THAT(run(job.request).message(),
                testing::AllOf(HasSubstr("did not start"), HasSubstr("partition")));
}

INSTANTIATE_TEST_SUITE_P(, Slurm, testing::Bool(),
                         [](const auto& one) { return one.param ? "BehindSsh" : "Directly"; });

} // namespace
} // namespace ks::test
