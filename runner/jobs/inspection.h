#pragma once

#include "runner/jobs/job_plan.h"

#include <deque>

// Running a case under Nsight Compute or compute-sanitizer, after it has been measured.
namespace ks::runner {

/// How a job ended.
struct JobEnding {
    Verdict verdict;
    std::optional<std::string> profile; ///< The bytes of ncu's report.
    std::vector<Problem> findings;      ///< The sanitizer's, in the user's own files where they can be.
};

/// `call` runs the kernel once, on the case that has the problem's `$number` and the job's `$place`, from 1.
std::string inspectingCommands(const JobPlan& plan, std::string_view call);

/// The tools' commands as the user might type them. Empty for a job that inspects nothing.
std::vector<std::string> inspectingTools(const JobRequest& request);

/// Follows what those commands print.
class InspectionReader {
public:
    explicit InspectionReader(const JobPlan& plan) : plan_(plan) {}

    /// Returns the case's number if the marker starts a tool on it.
    std::optional<std::int64_t> onMarker(std::string_view marker);
    void onLine(std::string_view line);

    /// `measured` is the verdict on the job before them.
    JobEnding ending(Verdict measured) const;

private:
    struct ToolRun {
        std::string tool; ///< `ncu`, or one of the sanitizer's.
        std::int64_t number = 0;
        std::optional<std::int64_t> status;
        std::string base64;
        std::deque<std::string> lines; ///< The last few.
        bool refusedCounters = false;

        std::string fault() const;
    };

    const JobPlan& plan_;
    std::vector<ToolRun> runs_;
    std::vector<std::string> lacking_;
};

} // namespace ks::runner
