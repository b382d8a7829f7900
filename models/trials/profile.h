#pragma once

#include "models/trials/trial.h"

// A profile is a trial with a case for each launch, whose metrics are the profiler's counters.
namespace ks {

/// Under Nsight Compute's own names.
namespace counters {
inline constexpr Quantity duration{"gpu__time_duration.sum", "ns", {}, "Time"};
inline constexpr Quantity compute{"sm__throughput.avg.pct_of_peak_sustained_elapsed", "%", {}, "Compute"};
inline constexpr Quantity memory{
    "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed", "%", {}, "Memory"};
inline constexpr Quantity occupancy{
    "sm__warps_active.avg.pct_of_peak_sustained_active", "%", {}, "Occupancy"};
inline constexpr Quantity theoreticalOccupancy{
    "sm__maximum_warps_per_active_cycle_pct", "%", {}, "Theoretical occupancy"};
inline constexpr Quantity registers{"launch__registers_per_thread", "register/thread", {}, "Registers"};

/// What a profile leads with, after the time.
inline constexpr std::array leading{compute, memory, occupancy, registers};
} // namespace counters

bool isProfile(const TrialHead& trial);

/// One launch, and the profile that keeps it alive.
struct Launch {
    TrialPtr profile;
    std::size_t number = 0; ///< From 0, as the profiler counts.

    const TrialCase& operator*() const { return profile->cases.at(number); }
    const TrialCase* operator->() const { return &**this; }
};

Launch longestLaunch(const TrialPtr& profile);

/// The largest estimated gain first. One for the whole kernel goes before one for a part of it.
std::vector<Advice> adviceByGain(const TrialCase& launch);

/// Each side is null where that launch lacks the counter.
struct CounterChange {
    const Metric* first = nullptr;
    const Metric* second = nullptr;

    const Metric& either() const { return second != nullptr ? *second : *first; }
    /// Second ÷ first, unless one is missing or the first is 0.
    std::optional<double> ratio() const;
};

/// The largest changes first, then the unchanged, then those that only one has.
std::vector<CounterChange> counterChanges(const TrialCase& first, const TrialCase& second);

/// Whether each word is in its name or label, in any letter case.
bool matchesWords(const Metric& counter, std::string_view words);

/// What an AttachedLaunch knows its case by. It holds when the trial grows.
std::string caseKeyOf(const TrialCase& item);

} // namespace ks
