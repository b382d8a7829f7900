// Stand-ins for ncu and compute-sanitizer run the real call, and write what those tools would.
#include "runner/jobs/sanitizer_report.h"
#include "tests/app/cli/cli_driver.h"
#include "tests/runner/servers.h"
#include "tests/runner/toy_job.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

using namespace runner;
using testing::HasSubstr;

class Inspecting : public testing::Test, public CliDriver {
protected:
    Json rerun(const ToyJob& job, std::vector<std::string> more, int status) {
        more.insert(more.begin(), {"rerun", job.request.folder, "--harness-path",
                                   job.request.target.harnessPath, "--json", "--setup", job.toolSetup()});
        EXPECT_EQ(run(more), status) << out << err;
        return Json::parse(out);
    }
};

TEST_F(Inspecting, AProfileComesBackAttachedToItsCase) {
    const ToyJob job({Way::Right, Way::SaysIfItsMemoryIsExact});
    job.addTools();
    std::vector<std::string> options{"--cases", "1", "--profile", "2"};
    std::optional<SshServer> server;
    if (Target target; SshServer::installed()) {
        server.emplace().aim(target);
        options.insert(options.end(), {"--host", target.sshHost, "--ssh-config", target.sshConfig});
    }
    const auto result = rerun(job, options, 0);
    EXPECT_THAT(err, HasSubstr("ncu was given --profile-from-start off --clock-control none"));
    EXPECT_THAT(err, HasSubstr("profiling starts\nexact allocations\nprofiling stops\n"));
    EXPECT_THAT(err, HasSubstr("-lineinfo"));
    EXPECT_EQ(result["cases"].size(), 2U);
    EXPECT_EQ(readFile(job.request.folder / "build/trial-1-case-2.ncu-rep"),
              readFile(job.temp.path("report")));
    EXPECT_EQ(json({"profile", "1", "--case", "n=201"})["profile"], result["profile"]);
    EXPECT_EQ(run({"profile", "1", "--case", "n=200"}), 1);
}

TEST_F(Inspecting, AMissingToolOrPermissionSaysWhatToDoAndKeepsTheTimes) {
    const ToyJob job({Way::Right});
    writeScript(job.temp, "ncu",
                "echo '==ERROR== ERR_NVGPUCTRPERM - The user does not have permission'; exit 1");
    const auto refused = rerun(job, {"--profile", "1"}, 4);
    EXPECT_THAT(refused["message"].get<std::string>(), HasSubstr("NVreg_RestrictProfilingToAdminUsers=0"));
    EXPECT_EQ(refused["trial"], 1);

    writeScript(job.temp, "compute-sanitizer", "echo '========= Error: Device not supported'; exit 1");
    EXPECT_THAT(rerun(job, {"--sanitize"}, 1)["message"].get<std::string>(),
                HasSubstr("memcheck could not check case 1: ========= Error: Device not supported"));
    EXPECT_EQ(rerun(job, {"--profile", "2"}, 2)["outcome"], "bad_input");

    std::filesystem::remove(job.temp.path("ncu"));
    EXPECT_THAT(rerun(job, {"--profile", "1"}, 4)["message"].get<std::string>(),
                HasSubstr("ncu was not found on this machine. It comes with"));
}

TEST_F(Inspecting, FindingsLeadToTheUsersLineEvenAfterAFault) {
    const ToyJob job({Way::Right, Way::Faults, Way::Faults});
    job.addTools();
    EXPECT_THAT(rerun(job, {"--sanitize", "--cases", "1"}, 0)["message"].get<std::string>(),
                HasSubstr("synccheck found nothing"));
    const auto result = rerun(job, {"--sanitize"}, 1);
    EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("compute-sanitizer has 1 finding in case 2"));
    expectFields(
        result["diagnostics"][0],
        {{"file", job.request.folder / kernelFile},
         {"line", 7},
         {"message",
          "Invalid write <of 4 bytes>, in toy, by thread (3,0,0) of block (1,0,0), and 5 more like it"}});
}

TEST(SanitizerReport, NamesBothSidesOfARaceAndSurvivesACut) {
    const ToyJob job({});
    const auto findings = findingsIn(R"(<?xml version="1.0"?><ComputeSanitizerOutput>
<record><kind>Analysis</kind><level>Warning</level><what><text>Race</text>
  <source><direction>Write</direction><where><func>f</func><path>/cuda/include/cub.h</path><line>26</line></where></source>
  <destination><direction>Read</direction><where><func>g</func><path>/tmp/kernelscope.a/files/kernel.cu</path><line>28</line></where></destination>
</what></record>
<record><kind>Sync</kind><where><func>h</func></where>
  <hostStack><frame><path>kernel.cu</path><line>90</line></frame></hostStack></rec)",
                                     *planJob(job.request));
    ASSERT_EQ(findings.size(), 2U);
    EXPECT_EQ(findings[0].severity, Severity::Warning);
    EXPECT_EQ(findings[0].file, job.request.folder / kernelFile);
    EXPECT_EQ(findings[0].line, 28);
    EXPECT_EQ(findings[0].message, "Race, write at line 26 and read at line 28, in g");
    EXPECT_EQ(findings[1].message, "Sync, in h");
    EXPECT_FALSE(findings[1].line);
    EXPECT_TRUE(findingsIn("not XML", *planJob(job.request)).empty());
}

} // namespace
} // namespace ks::test
