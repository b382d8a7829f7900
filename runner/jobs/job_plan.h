#pragma once

#include "runner/jobs/target.h"
#include "runner/protocol/job_problem.h"
#include "runner/protocol/results.h"
#include "runner/system/files.h"

namespace ks::runner {

/// What the user asked for.
struct JobRequest {
    HarnessKind harness = HarnessKind::Native;
    std::filesystem::path folder;   ///< A job folder, or a problem folder of sol-execbench.
    std::filesystem::path solution; ///< For sol-execbench; empty for the folder's solution.json.
    std::string entry = "run";      ///< The function to call, when the solution is a source file.
    std::string cases;              ///< As parseCaseNumbers() reads them.
    std::int64_t device = 0;
    Measuring measuring;
    Target target;
};

/// The folder in a job of sol-execbench that holds the solution.
inline constexpr std::string_view solutionFolder = "solution/";

struct PlannedCase {
    std::int64_t number = 0;
    std::optional<std::string> uuid;
    Axes axes;
    Tolerance tolerance;
};

/// A request with its files as they were at one moment, so that editing them can't change a queued job.
struct JobPlan {
    JobRequest request;
    std::string operation;
    std::string solution;
    std::vector<PlannedCase> cases;
    std::vector<JobFile> files;
    std::vector<std::string> arguments; ///< The harness's.
    std::vector<Problem> toDo;          ///< What the user has yet to fill in.
    std::vector<std::string> nvccFlags; ///< Of a native job.
    std::optional<std::string> commit;
    std::optional<bool> dirty;

    /// Asks git for those two, if the source is in a repository. Call it when the user starts the job.
    void noteCommit();
    /// What will be executed, and where.
    std::string described() const;
    /// The user's own copy of a file that a compiler names.
    std::optional<std::filesystem::path> originalOf(std::string_view name) const;
};

/// By the files that it has.
std::optional<HarnessKind> harnessOf(const std::filesystem::path& folder);
Result<JobProblem> readProblem(HarnessKind harness, const std::filesystem::path& folder);

Result<JobPlan> planJob(const JobRequest& request);

} // namespace ks::runner
