#pragma once

#include "models/trials/sweep.h"
#include "runner/jobs/target.h"
#include "runner/protocol/job_problem.h"
#include "runner/protocol/results.h"
#include "runner/system/files.h"

#include <memory>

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
    std::optional<Timer> timer; ///< Without one, CUPTI where it works.
    Defines defines;
    std::optional<std::int64_t> profiledCase; ///< It is run even if `cases` leaves it out.
    bool sanitizes = false;

    bool inspects() const { return profiledCase || sanitizes; }
};

/// The folder in a job of sol-execbench that holds the solution.
inline constexpr std::string_view solutionFolder = "solution/";

struct PlannedCase {
    std::int64_t number = 0;
    std::optional<std::string> uuid;
    Axes axes;
    Tolerance tolerance;
    std::int64_t deviceBytes = 0; ///< That the native harness needs; 0 if not known.
};

/// Where the variants of a sweep may run at once.
struct Spread {
    std::vector<std::int64_t> devices; ///< One for each that may run. Under Slurm they are all the same.
};

struct PlaceInSweep {
    SweepId sweep = 0;
    std::size_t place = 0;
    Spread spread;
};

/// A request with its files as they were at one moment, so that editing them can't change a queued job.
struct JobPlan {
    JobRequest request;
    std::string operation;
    std::string solution;
    std::vector<PlannedCase> cases;
    /// Without the defines, so the variants of a sweep share them.
    std::shared_ptr<const std::vector<JobFile>> files;
    std::vector<Problem> toDo;            ///< What the user has yet to fill in.
    std::vector<std::string> remarks;     ///< What else they should know before it starts.
    std::vector<std::string> nvccFlags;   ///< Of a native job.
    std::optional<std::string> reference; ///< The Python that sol-execbench will run from the definition.
    std::optional<std::string> commit;
    std::optional<bool> dirty;
    std::optional<PlaceInSweep> inSweep;
    /// The job only inspects a case of this trial, and makes no other.
    std::optional<TrialId> inspectedTrial;

    /// Asks git for the commit, if the source is in a repository. Call it when the user starts the job.
    void noteCommit();
    /// Leaves one of its cases.
    void narrowTo(std::int64_t number);
    /// The solution, with its defines.
    std::string title() const;
    /// Changes with any of its files, and with the defines.
    Digest sourceDigest() const;
    /// The harness's.
    std::vector<std::string> arguments() const;
    /// What will be executed, and where.
    std::string described() const;
    /// The user's own files that it was made from.
    std::vector<std::filesystem::path> originals() const;
    /// The one of them that holds the kernel.
    std::filesystem::path mainSource() const;
    /// The one of them that a compiler or a sanitizer names.
    std::optional<std::filesystem::path> originalOf(std::string_view name) const;
};

/// By the files that it has.
std::optional<HarnessKind> harnessOf(const std::filesystem::path& folder);

Result<JobProblem> readProblem(HarnessKind harness, const std::filesystem::path& folder);

Result<JobPlan> planJob(const JobRequest& request);

} // namespace ks::runner
