#include "models/base/text.h"
#include "runner/jobs/transport.h"
#include "runner/system/process.h"
#include "tests/runner/servers.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>

#include <future>

namespace ks::test {
namespace {

using namespace runner;
using testing::HasSubstr;
using testing::Not;
namespace fs = std::filesystem;

/// A host with a home folder of its own and no harness, and a scripted one here to send to it.
class Travelling : public testing::Test {
protected:
    void SetUp() override {
        if (!SshServer::installed()) {
            GTEST_SKIP() << "OpenSSH's server and client are not installed";
        }
        server.emplace();
        server->aim(target);
        target.setup = fmt::format("export HOME={} PATH=/usr/bin:/bin XDG_CACHE_HOME=",
                                   shellWord(job.temp.path("home")));
        scripted = std::exchange(target.harnessPath, "");
        send(harnessSaying("ours", "exec " + shellWord(scripted) + " --version"));
    }

    void TearDown() override { unsetenv("KERNELSCOPE_HARNESS"); }

    static void send(const std::string& harness) { setenv("KERNELSCOPE_HARNESS", harness.c_str(), 1); }

    /// It names itself and its path in the log.
    std::string harnessSaying(const std::string& name, const std::string& forVersion) const {
        return writeScript(
            job.temp, name,
            fmt::format("[ \"$1\" != --version ] || {{ {}; }}\necho \"{} at $0\"\nexec {} \"$@\"", forVersion,
                        name, shellWord(scripted)));
    }

    void installThere(const std::string& harness) const {
        fs::create_directories(job.temp.path("home/.local/bin"));
        fs::rename(harness, job.temp.path("home/.local/bin/kernelscope-harness"));
    }

    std::string kept(const std::string& name = "ours") const {
        return job.temp.path("home/.cache/kernelscope/harness/" +
                             Digest::of(readFile(job.temp.path(name))).hex() + "/kernelscope-harness");
    }

    std::string logOfAPass() const {
        const Ran ran = run(job.request);
        EXPECT_EQ(ran.outcome(), Outcome::Passed) << ran.message() << ran.log;
        return ran.log;
    }

    ToyJob job{{Way::Right}};
    Target& target = job.request.target;
    std::string scripted;
    std::optional<SshServer> server;
};

TEST_F(Travelling, ItIsSentOnceAndKeptByItsDigest) {
    EXPECT_THAT(logOfAPass(), AllOf(HasSubstr("was sent"), HasSubstr("ours at " + kept())));
    EXPECT_THAT(logOfAPass(), AllOf(Not(HasSubstr("was sent")), HasSubstr("ours at " + kept())));

    send(harnessSaying("rebuilt", "exec " + shellWord(scripted) + " --version"));
    EXPECT_THAT(logOfAPass(), HasSubstr("rebuilt at " + kept("rebuilt")));
}

TEST_F(Travelling, AnAlteredCopyIsReplacedAndNeverRun) {
    logOfAPass();
    fs::rename(writeScript(job.temp, "altered", "touch " + shellWord(job.temp.path("ran"))), kept());
    EXPECT_THAT(logOfAPass(), HasSubstr("was sent"));
    EXPECT_EQ(readFile(kept()), readFile(job.temp.path("ours")));
    EXPECT_FALSE(fs::exists(job.temp.path("ran")));
}

TEST_F(Travelling, TheHostsOwnRunsOnlyIfItHasThisVersion) {
    installThere(harnessSaying("same", "exec " + shellWord(scripted) + " --version"));
    EXPECT_THAT(logOfAPass(), HasSubstr("same at"));
    EXPECT_FALSE(fs::exists(kept()));

    installThere(harnessSaying("older", "echo kernelscope-harness 0.1.0; exit"));
    EXPECT_THAT(logOfAPass(), HasSubstr("ours at"));
    // With nothing to send, as before there was anything.
    send(harnessSaying("stale", "echo kernelscope-harness 0.0.1; exit"));
    EXPECT_THAT(logOfAPass(), HasSubstr("older at"));
}

TEST_F(Travelling, OneThatDoesNotStartThereIsExplainedAndNotKept) {
    send(harnessSaying("unfit",
                       fmt::format("[ -z \"$THERE\" ] || {{ echo \"$0: GLIBC_9 not found\" >&2; exit 1; }}; "
                                   "exec {} --version",
                                   shellWord(scripted))));
    target.setup += " THERE=1";
    const Ran ran = run(job.request);
    EXPECT_EQ(ran.outcome(), Outcome::ToolMissing);
    EXPECT_THAT(ran.message(),
                AllOf(HasSubstr(": GLIBC_9 not found)"), HasSubstr("packaging/build-harness")));
    EXPECT_FALSE(fs::exists(kept("unfit")));
    EXPECT_THAT(survey(target, {}).unfit, HasSubstr("GLIBC_9"));

    installThere(harnessSaying("older", "echo kernelscope-harness 0.1.0; exit"));
    EXPECT_THAT(logOfAPass(), HasSubstr("older at"));
}

TEST_F(Travelling, JobsThatArriveTogetherAllPass) {
    std::vector<std::future<std::string>> logs(6);
    for (auto& log : logs) {
        log = std::async(std::launch::async, [this] { return logOfAPass(); });
    }
    for (auto& log : logs) {
        EXPECT_THAT(log.get(), HasSubstr("ours at " + kept()));
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(fs::path(kept()).parent_path()), {}), 1);
}

TEST_F(Travelling, AContainerWithNoHomeRunsTheJobsOwnCopy) {
    target.container = "env -i PATH=/usr/bin:/bin HOME=/dev/null";
    EXPECT_THAT(logOfAPass(), AllOf(HasSubstr("ours at /tmp/kernelscope."), Not(HasSubstr("is kept"))));
    EXPECT_TRUE(survey(target, {}).hasNative);
}

} // namespace
} // namespace ks::test
