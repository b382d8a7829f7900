#pragma once

#include "runner/jobs/job_plan.h"
#include "runner/protocol/events.h"

namespace ks::runner {

/// What is known of a job so far.
struct JobReport {
    std::optional<Started> harness;
    std::optional<DeviceInfo> device;
    std::optional<Progress> progress;
    std::vector<CaseResult> results;
    std::vector<Problem> diagnostics; ///< Placed in the user's own files, where they can be.
    std::optional<Verdict> verdict;

    void add(const Event& event, const JobPlan& plan);
    const CaseResult* resultOf(std::int64_t number) const;
    /// Over the cases that passed.
    std::optional<double> geomeanNs() const;
};

/// Runs it to its end on this thread. The last event, whatever happens, is the one Verdict.
void runJob(const JobPlan& plan, const EventSink& emit, const std::function<bool()>& stopped);

} // namespace ks::runner
