#pragma once

#include "models/base/axes.h"
#include "models/base/job_facts.h"
#include "models/base/status.h"
#include "runner/protocol/devices.h"

#include <span>

// How a job is measured, and what comes of it.
namespace ks::runner {

enum class Timer { Cupti, Events };
/// As `--timer` takes them, and as a trial states them.
inline constexpr std::array<std::string_view, 2> timerOptions{"cupti", "events"};
inline constexpr std::array<std::string_view, 2> timerNames{"cupti", "cuda_events"};

struct Measuring {
    std::int64_t warmups = 10;
    std::int64_t samples = 50;
    std::int64_t rounds = 10; ///< Of fresh inputs, checked before any timing.
    std::int64_t seed = 200;
    std::int64_t timeoutSeconds = 120; ///< For each case.
    std::int64_t compileTimeoutSeconds = 300;
};

/// One option of both command lines.
struct MeasuringOption {
    const char* name;
    std::int64_t Measuring::*member;
    std::int64_t least;
    std::int64_t most;
    const char* help;
};

inline constexpr std::array<MeasuringOption, 6> measuringOptions{{
    {"repeats", &Measuring::samples, 1, 10'000, "Timed runs of each case"},
    {"warmups", &Measuring::warmups, 0, 10'000, "Untimed runs before them"},
    {"rounds", &Measuring::rounds, 1, 100, "Rounds of fresh inputs to check"},
    {"seed", &Measuring::seed, 0, 2'147'483'647, "Seeds the inputs"},
    {"timeout", &Measuring::timeoutSeconds, 1, 86'400, "Seconds for each case"},
    {"compile-timeout", &Measuring::compileTimeoutSeconds, 1, 86'400, "Seconds for compiling"},
}};

struct CaseResult {
    std::int64_t number = 0;
    Axes axes;
    Status status = Status::Passed;
    std::string message; ///< Why it failed, or a warning if it passed.
    std::optional<double> maxAbsoluteError;
    std::optional<double> maxRelativeError;
    std::optional<double> matchedRatio;
    std::optional<double> latencyNs; ///< The median. Only a case that passed has times.
    std::vector<double> samplesNs;   ///< In the order of taking.
    Clocks clocks;
};

struct Quartiles {
    double lower = 0;
    double median = 0;
    double upper = 0;
};

/// Interpolated between neighbours, as NumPy does.
std::optional<Quartiles> quartilesOf(const std::vector<double>& samples);

using Outcome = JobOutcome;

constexpr int exitStatusOf(Outcome outcome) {
    constexpr std::array statuses{0, 1, 2, 3, 4, 4, 5, 5, 5, 5};
    return statuses[static_cast<std::size_t>(outcome)];
}

struct Verdict {
    Outcome outcome = Outcome::Passed;
    std::string message; ///< A sentence that names the cause.
};

/// Of a job whose every case came to its end.
Verdict verdictOn(std::span<const CaseResult> results);

} // namespace ks::runner
