#pragma once

#include "models/trials/assessment.h"

// An assessment in words, for the window and a terminal alike.
namespace ks {

enum class TrialVerdict {
    Complete,
    Incomplete, ///< What was run passed, but the suite has more.
    Failed,
    Passed,    ///< Every case that ran did, and no suite is known.
    Unchecked, ///< None failed, but nothing checked the output of some.
    Skipped,   ///< Every case was.
};

constexpr std::string_view nameOf(TrialVerdict verdict) {
    constexpr std::array names{"complete", "incomplete", "failed", "passed", "unchecked", "skipped"};
    return names[static_cast<std::size_t>(verdict)];
}

TrialVerdict verdictOf(const TrialFigures& figures);
/// "Complete: 16 of the suite's 16 cases passed". Without the cases, it doesn't say how they failed.
std::string verdictLine(const TrialFigures& figures);
/// These three are those of a TrialReport.
std::string figuresLine(const TrialFigures& figures);
std::string projectionLine(const TrialFigures& figures);
std::string missingLine(const TrialFigures& figures);
/// "This would be 101st or lower on NVFP4 GEMM (B200)". Empty but for a projected trial of GPU MODE.
std::string wouldBeLine(const TrialFigures& figures);
/// Of its times, or else of its throughputs. Empty without either.
std::string geomeanText(const TrialFigures& figures);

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
/// "passed", "incorrect_numerical", "skipped" or "unchecked", for scripts.
std::string_view statusName(const TrialCase& item);
/// "1,024 GB/s"
std::string metricText(const Metric& metric);
/// Its time, or else its throughput. The case may be null.
std::string measureText(const TrialCase* item);
/// Whether it is one of quantities::circumstances.
bool isCircumstance(const Metric& metric);
/// Its spread, metrics and throttling, in one line. Of a profile's counters, only the leading ones.
std::string caseFacts(const TrialCase& item);
/// All that is recorded of where and how a trial ran.
std::vector<TrialDetail> trialFacts(const Trial& trial);

} // namespace ks
