#pragma once

#include "models/analysis/assessment.h"

// An assessment in words, for the window and a terminal alike.
namespace ks {

enum class TrialVerdict {
    Complete,
    Incomplete, ///< What was run passed, but the suite has more.
    Failed,
    Passed, ///< Every case did, and no suite is known.
};

constexpr std::string_view nameOf(TrialVerdict verdict) {
    constexpr std::array names{"complete", "incomplete", "failed", "passed"};
    return names[static_cast<std::size_t>(verdict)];
}

TrialVerdict verdictOf(const Assessment& assessment);

/// What doesn't apply is empty.
struct TrialReport {
    std::string heading;
    std::string verdict; ///< "Complete: all 16 cases passed"
    std::string figures; ///< "28.6 µs geometric mean · SOL 0.5311 · 10/16 cases faster than the baseline"
    std::string rank;    ///< "Projected 3rd or lower by latency; …"
    std::string latencyGap;
    std::string scoreGap;
    std::string missing;               ///< Why there is no score or no projection, and what would give one.
    std::vector<std::string> warnings; ///< About this trial.
    std::string caveat;                ///< About every projection.

    std::vector<std::string> lines() const;
};

TrialReport trialReport(const Assessment& assessment);

/// "passed", "incorrect numerical", "no time", "not run"
std::string statusText(const AssessedCase& item);
/// Its errors, clock and throttling, in one line.
std::string caseFacts(const TrialCase& item);
/// All that is recorded of where and how a trial ran.
std::vector<TrialDetail> trialFacts(const Trial& trial);

} // namespace ks
