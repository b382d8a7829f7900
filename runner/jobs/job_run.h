#pragma once

#include "runner/jobs/inspection.h"
#include "runner/protocol/events.h"

namespace ks::runner {

/// What is known of a job so far.
struct JobReport {
    std::optional<Started> harness;
    std::optional<DeviceInfo> device;
    std::optional<Progress> progress;
    std::vector<KernelResources> kernels;
    std::vector<CaseResult> results;
    std::vector<Problem> diagnostics; ///< Placed in the user's own files, where they can be.
    std::size_t findings = 0;         ///< The first of them are the sanitizer's.
    std::optional<Verdict> verdict;
    std::optional<std::string> profile; ///< The bytes of ncu's report.

    void add(const Event& event, const JobPlan& plan);
    void end(JobEnding ending);
    const CaseResult* resultOf(std::int64_t number) const;
    /// Over the cases that passed.
    std::optional<double> geomeanNs() const;
    /// Says that its times are not by the leaderboard's timer, and why. Empty if they are, or if it has none.
    std::string timerText() const;
};

/// Runs it to its end on this thread. No event is a Verdict.
JobEnding runJob(const JobPlan& plan, const EventSink& emit, const std::function<bool()>& stopped);

} // namespace ks::runner
