#include "models/base/text.h"
#include "runner/jobs/transport.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>

namespace ks::test {
namespace {

using namespace runner;
using testing::HasSubstr;

TEST(NativeJob, TimesOnlyTheKernelAfterItsChecksAndWarmUps) {
    const ToyJob job({Way::Right, Way::Right});
    const Ran ran = run(job.request);
    ASSERT_EQ(ran.outcome(), Outcome::Passed) << ran.message() << ran.log;
    EXPECT_EQ(ran.harness->timer, "cupti");
    EXPECT_EQ(ran.device->name, "Toy T100");
    EXPECT_THAT(ran.log, HasSubstr("arch=compute_90a,code=sm_90a"));
    ASSERT_EQ(ran.results.size(), 2U);
    for (const auto& result : ran.results) {
        // In a process of its own.
        ASSERT_EQ(result.samplesNs.size(), 50U);
        EXPECT_EQ(result.samplesNs.front(), 1023);
        EXPECT_EQ(result.latencyNs, toyMedianNs);
        EXPECT_EQ(result.maxAbsoluteError, 0);
        EXPECT_EQ(result.message, "");
    }
}

TEST(NativeJob, TakesItsOptions) {
    ToyJob job({Way::Wrong, Way::Right, Way::Wrong});
    job.request.cases = "2";
    job.request.measuring = {.warmups = 0, .samples = 3, .rounds = 1};
    const Ran ran = run(job.request);
    ASSERT_EQ(ran.results.size(), 1U) << ran.message();
    EXPECT_THAT(ran.resultOf(2)->samplesNs, testing::ElementsAre(1004, 1005, 1006));
    job.request.device = 1;
    EXPECT_THAT(run(job.request).message(), HasSubstr("There is no GPU 1"));
}

TEST(NativeJob, AFailedCaseHasItsCauseAndNoTimeAndTheRestGoOn) {
    const std::vector<std::tuple<Way, Status, std::string>> expected{
        {Way::Wrong, Status::IncorrectNumerical, "200 of 200 values are out of tolerance"},
        {Way::OutOfBounds, Status::RuntimeError, "out of bounds, to byte 1 after the end of y"},
        {Way::OverrunsItsWorkspace, Status::RuntimeError, "after the end of the workspace"},

        {Way::Faults, Status::RuntimeError, "CUDA error in the kernel: an illegal memory access"},
        {Way::MeetsTheWatchdog, Status::Timeout, "drives a display"},
        {Way::RemembersItsOutput, Status::IncorrectNumerical, "in round 2"},
        {Way::Refuses, Status::RuntimeError, "kernel.cu failed: n is too small"},
        // The harness has a C++ runtime of its own, and the kernel the system's.
        {Way::Throws, Status::RuntimeError, "kernel.cu failed: no tile of that size"},
        {Way::PrintsAnEvent, Status::Passed, ""}};
    std::vector<Way> ways(expected.size());
    std::ranges::transform(expected, ways.begin(), [](const auto& row) { return std::get<Way>(row); });
    const Ran ran = run(ToyJob(ways).request);
    EXPECT_EQ(ran.outcome(), Outcome::Failed);
    EXPECT_THAT(ran.message(), HasSubstr("8 of 9 cases failed"));
    EXPECT_THAT(ran.log, HasSubstr("forged"));
    ASSERT_EQ(ran.results.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const auto& [way, status, words] = expected[i];
        EXPECT_EQ(ran.results[i].status, status) << i;
        EXPECT_THAT(ran.results[i].message, HasSubstr(words));
        EXPECT_EQ(ran.results[i].latencyNs.has_value(), status == Status::Passed) << i;
        EXPECT_EQ(ran.results[i].samplesNs.size(), status == Status::Passed ? 50U : 0U) << i;
    }
}

TEST(NativeJob, ACrashOrAFloodEndsItAndKeepsWhatFinished) {
    for (const auto& [way, words] : {std::pair{Way::Crashes, "signal 11"},
                                     {Way::Exits, "exited with status 0 in the kernel"},
                                     {Way::Floods, "flood of output"}}) {
        const Ran ran = run(ToyJob({Way::Right, way, Way::Right}).request);
        EXPECT_EQ(ran.outcome(), Outcome::Crashed);
        EXPECT_THAT(ran.message(), HasSubstr(words));
        ASSERT_EQ(ran.results.size(), 2U);
        EXPECT_TRUE(ran.results[0].latencyNs);
        EXPECT_EQ(ran.results[1].status, Status::RuntimeError);
        EXPECT_LT(ran.log.size(), 100'000U);
    }
}

TEST(NativeJob, AHangTimesOut) {
    ToyJob job({Way::Hangs, Way::Right});
    job.request.measuring.timeoutSeconds = 5;
    const Ran ran = run(job.request);
    EXPECT_EQ(ran.outcome(), Outcome::TimedOut);
    EXPECT_EQ(ran.message(), "Case 1 passed its time-out of 5 s in the kernel");
    EXPECT_EQ(ran.results.at(0).status, Status::Timeout);
    EXPECT_TRUE(ran.hang.value().leavesNothing());
}

TEST(NativeJob, CancellingKeepsWhatFinished) {
    const Ran ran = run(ToyJob({Way::Right, Way::Hangs}).request,
                        [](const Ran& sofar) { return sofar.hang.has_value(); });
    EXPECT_EQ(ran.outcome(), Outcome::Cancelled);
    EXPECT_EQ(ran.results.size(), 1U);
    EXPECT_TRUE(ran.hang.value().leavesNothing());
}

TEST(NativeJob, EndsWhenKernelscopeIsKilled) {
    const ToyJob job({Way::Hangs});
    const pid_t caller = fork();
    if (caller == 0) {
        run(job.request, [&](const Ran& sofar) {
            if (sofar.hang) {
                job.temp.write("log", sofar.log);
                std::raise(SIGKILL);
            }
            return false;
        });
        _exit(1);
    }
    waitpid(caller, nullptr, 0);
    const auto log = readFile(job.temp.path("log"));
    EXPECT_TRUE(Hang::in(log.substr(log.find("hanging"))).value().leavesNothing());
}

TEST(NativeJob, WhatIsLeftToFillInNeverPasses) {
    const ToyJob job({Way::NotWritten, Way::Right});
    const Ran unwritten = run(job.request);
    EXPECT_EQ(unwritten.outcome(), Outcome::BadInput);
    EXPECT_THAT(unwritten.message(), HasSubstr("kernel.cu is not written yet"));
    EXPECT_TRUE(unwritten.results.empty());

    const auto text = readFile(job.request.folder / problemFile);
    std::ofstream(job.request.folder / problemFile)
        << "\xEF\xBB\xBF" << replaced(replaced(text, "2.5", "null"), "\n", "\r\n");
    EXPECT_EQ(planJob(job.request)->toDo.size(), 1U);
    EXPECT_THAT(run(job.request).message(), HasSubstr("give the scalar \"factor\" a value"));
}

TEST(NativeJob, CarriesItsFilesAsTheyWereWhenPlanned) {
    ToyJob job({Way::Right});
    std::string bytes(300'001, '\0');
    std::ranges::generate(bytes, [i = 0]() mutable { return static_cast<char>(i++ * 7); });
    const std::string name = "sub dir/$(x) 'y'\n.h";
    std::filesystem::create_directory(job.request.folder / "sub dir");
    std::ofstream(job.request.folder / name) << bytes;
    job.request.target.setup = "export COPY=" + shellWord(job.temp.path("copy"));
    job.request.target.harnessPath = writeScript(job.temp, "copier", "cp -r . \"$COPY\"");

    const auto plan = planJob(job.request);
    std::ofstream(job.request.folder / name) << "edited";
    EXPECT_THAT(plan->described(), HasSubstr("copier run . --device=0 --cases=1 --repeats=50"));
    const JobEnding ending = runJob(*plan, [](const Event&) {}, {});
    EXPECT_EQ(readFile(job.temp.path("copy/" + name)), bytes);
    EXPECT_EQ(ending.verdict.message, "The harness exited with status 0");
}

TEST(NativeJob, ALinkedFolderTravelsAndABrokenLinkIsNamed) {
    const ToyJob job({Way::Right});
    job.temp.write("shared/tile.h", "");
    std::filesystem::create_directory_symlink(job.temp.path("shared"), job.request.folder / "include");
    std::filesystem::create_directory_symlink(job.request.folder, job.temp.path("shared/back"));
    std::filesystem::create_symlink("absent", job.request.folder / "lost.h");
    const auto plan = planJob(job.request);
    EXPECT_EQ(plan->files->size(), 4U);
    EXPECT_EQ(plan->files->front().path, "include/tile.h");
    EXPECT_THAT(plan->described(),
                testing::AllOf(HasSubstr("\"include/back\" stays behind, as it leads in a circle"),
                               HasSubstr("\"lost.h\" stays behind, as it leads nowhere")));
}

TEST(NativeJob, AToolkitThatDoesntKnowTheCardIsNotTheUsersError) {
    ToyJob job({Way::Right});
    job.request.target.harnessPath = scriptedHarness(
        job.temp, "echo \"nvcc fatal   : Unsupported gpu architecture 'compute_90a'\"; exit 1");
    const Ran ran = run(job.request);
    EXPECT_EQ(ran.outcome(), Outcome::ToolMissing);
    EXPECT_THAT(ran.message(), HasSubstr("doesn't know the architecture sm_90a"));
}

TEST(NativeJob, AHarnessThatMisbehavesIsNamed) {
    ToyJob job({Way::Right});
    const auto messageWith = [&](const std::string& body) {
        job.request.target.harnessPath = writeScript(job.temp, "other", body);
        return run(job.request).message();
    };
    EXPECT_THAT(messageWith("exec cat /dev/zero"), HasSubstr("flood of output"));
    EXPECT_THAT(messageWith("kill -s KILL $$"), HasSubstr("signal 9"));
    EXPECT_THAT(messageWith(R"(echo '{"protocol":2,"event":"started"}'; sleep 200)"), HasSubstr("newer"));
    EXPECT_THAT(messageWith("echo '--define is no option' >&2; exit 2"), HasSubstr("too old for this job"));
    job.request.target.setup = "echo no such module >&2; false";
    EXPECT_THAT(messageWith(""), HasSubstr("set-up command failed on this machine: no such module"));
    job.request.target = {.harnessPath = job.temp.path("absent")};
    EXPECT_EQ(run(job.request).outcome(), Outcome::ToolMissing);
    EXPECT_FALSE(survey(job.request.target, {}).hasNative);
}

} // namespace
} // namespace ks::test
