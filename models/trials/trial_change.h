#pragma once

#include "models/base/statistics.h"
#include "models/trials/trial_figures.h"

// How one trial's times differ from another's, and whether noise explains it.
namespace ks {

/// Of the second trial, against the first.
enum class CaseVerdict : std::uint8_t {
    Slower,
    Faster,
    WithinNoise,
    NoiseUnknown,
    NotComparable,
    Failed,
    OnlyFirst,
    OnlySecond,
    Untimed, ///< One was skipped, or has no figure of the kind that the other has.
};

constexpr std::string_view nameOf(CaseVerdict verdict) {
    constexpr std::array names{"slower", "faster",     "within_noise", "noise_unknown", "not_comparable",
                               "failed", "only_first", "only_second",  "untimed"};
    return names[static_cast<std::size_t>(verdict)];
}

/// A smaller shift gets no verdict: runs drift by so much, which no number of samples within them shows.
inline constexpr double leastShift = 0.01;

struct Shift {
    std::optional<double>
        ratio; ///< Of the times, second ÷ first. Or else of the throughputs, first ÷ second.
    /// Where both have repeats. All the intervals of one comparison hold together 39 times in 40.
    std::optional<Interval> interval;
    CaseVerdict verdict = CaseVerdict::Untimed;
    /// A weaker claim than a verdict, of this ratio alone: noise might have made it exceed 1, 1 time in 100.
    bool slowdownMayBeNoise = false;
};

/// A case's places in the two trials. One may be empty.
struct CasePair {
    std::optional<std::size_t> first;
    std::optional<std::size_t> second;
};

struct CaseChange : CasePair, Shift {};

struct TrialChange {
    ListedTrialPtr first;
    ListedTrialPtr second;
    std::vector<std::string> differs; ///< Any of "operation", "GPU", "timer" and "unit".
    std::vector<CaseChange> cases;
    Shift overall; ///< The geometric mean of the cases' ratios.

    /// About how many repeats in both trials would decide an undecided case, if its shift is real. Where
    /// neither has repeats, 1% noise is assumed.
    std::optional<std::int64_t> repeatsNeeded(const CaseChange& item) const;
};

/// In the order of the first trial, then what only the second has. Cases pair by their parameters and uuids,
/// or else by their place in a suite: those of a sweep differ in their settings. A profiler's launches pair
/// by kernel and shape, or else by kernel.
std::vector<CasePair> pairTrials(const TrialFigures& first, const TrialFigures& second);

TrialChange changeBetween(const TrialFigures& first, const TrialFigures& second);

/// What keeps two trials from being compared: any of "operation", "GPU", "timer" and "unit".
std::vector<std::string> differencesOf(const TrialFigures& first, const TrialFigures& second);

} // namespace ks
