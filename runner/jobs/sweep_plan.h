#pragma once

#include "runner/jobs/job_run.h"

// A sweep is a job for each variant.
namespace ks::runner {

inline constexpr std::int64_t slurmJobsAtOnce = 4;
inline constexpr std::int64_t mostAtOnce = 64;

/// Over the GPUs of the same model as the request's, or as Slurm jobs. `gpus` is empty where they aren't
/// known.
Spread spreadOf(const JobRequest& request, const std::optional<DeviceList>& gpus,
                std::optional<std::int64_t> atOnce);

struct SweepPlan {
    JobPlan base;
    std::vector<Defines> variants;
    Spread spread;

    /// With no results. Its key is the same whenever the same sweep is planned, however it is spread.
    Sweep blank() const;
    /// Those of its variants that are not settled.
    std::vector<JobPlan> jobsLeft(const Sweep& sweep) const;
};

/// The GPU on which a job can start now. Others on its machine would disturb its times, so it waits for all
/// but those of its own sweep.
std::optional<std::int64_t> freeDeviceFor(const JobPlan& next, std::span<const JobPlan* const> running);

/// Whether the other variants would all end as this one did.
bool haltsItsSweep(const JobReport& report);

/// Runs them as their spread allows, until one halts the rest. `onEnd` is called on this thread.
void runVariants(std::vector<JobPlan> jobs,
                 const std::function<void(const JobPlan&, const JobReport&)>& onEnd,
                 const std::function<bool()>& stopped);

/// Passed if every variant is settled and one of them passed.
Outcome outcomeOf(const Sweep& sweep);

} // namespace ks::runner
