#pragma once

#include "models/analysis/assessment.h"

namespace ks {

/// Of the second trial's case, against the first's.
enum class CaseVerdict {
    Slower,
    Faster,
    WithinNoise,
    NoiseUnknown,
    NotComparable,
    Failed,
    OnlyFirst,
    OnlySecond
};

constexpr std::string_view nameOf(CaseVerdict verdict) {
    constexpr std::array names{"slower",         "faster", "within_noise", "noise_unknown",
                               "not_comparable", "failed", "only_first",   "only_second"};
    return names[static_cast<std::size_t>(verdict)];
}

struct ComparedCase {
    const TrialCase* first = nullptr; ///< One of the two may be null.
    const TrialCase* second = nullptr;
    std::optional<double> ratio; ///< Second ÷ first, where both passed.
    CaseVerdict verdict = CaseVerdict::NoiseUnknown;

    const Axes& axes() const { return (second != nullptr ? second : first)->axes; }
};

struct TrialComparison {
    TrialPtr first;
    TrialPtr second;
    std::vector<std::string> differs; ///< Any of "operation", "GPU" and "timer".
    std::vector<ComparedCase> cases;  ///< The shared ones first.
    std::optional<double> ratio;      ///< The geometric mean of the cases'.

    std::string headline() const;
    /// "3 faster · 1 slower · 12 within noise", and what the reader should know.
    std::string tally() const;
    std::string verdictText(const ComparedCase& item) const;
};

TrialComparison compareTrials(TrialPtr first, TrialPtr second);

/// The middle half of ten or more samples, or the whole range of fewer. Empty for a single time.
std::optional<Interval> spreadOf(const TrialCase& item);

/// One of an author's trials of a problem.
struct ProgressStep {
    AssessmentPtr assessment;
    /// Whether it passed the same cases as the rest, with the same timer, so that its mean compares with
    /// theirs.
    bool comparable = false;
    bool best = false;            ///< The fastest comparable one so far.
    std::optional<double> timeNs; ///< The geometric mean, calibrated.
};

/// The trials of this one's operation on its GPU, oldest first.
std::vector<ProgressStep> progressOf(const TrialPtr& trial, Assessor& assessor);

} // namespace ks
