#include "models/analysis/trial_report.h"

#include "models/analysis/display.h"
#include "models/analysis/names.h"
#include "models/records/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::string failuresOf(const Assessment& assessment) {
    std::map<std::string, int> counts;
    for (const auto& item : assessment.cases) {
        if (item.failed()) {
            ++counts[statusText(item)];
        }
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [status, count] : counts) {
        parts.push_back(counts.size() == 1 ? status : fmt::format("{} {}", count, status));
    }
    return joined(parts, ", ");
}

std::string verdictLine(const Assessment& assessment) {
    const auto cases = std::ssize(assessment.trial->cases);
    switch (verdictOf(assessment)) {
    case TrialVerdict::Complete:
        return fmt::format("Complete: {0} of the suite's {0} cases passed", assessment.suiteCasesPassed);
    case TrialVerdict::Incomplete:
        return fmt::format("Incomplete: {} of the suite's {} cases run, none failed",
                           assessment.suiteCasesRun, assessment.suite->cases.size());
    case TrialVerdict::Failed:
        return fmt::format("Failed: {} of {} did not pass ({})", cases - assessment.passed,
                           counted(cases, "case"), failuresOf(assessment));
    default:
        return fmt::format("Passed: {} of {}", cases, counted(cases, "case"));
    }
}

std::string figuresLine(const Assessment& assessment) {
    if (!assessment.geomeanNs) {
        return "";
    }
    const double factor = assessment.options.calibration;
    const bool allPassed = assessment.passed == std::ssize(assessment.trial->cases);
    return joined({formatDuration(*assessment.geomeanNs) + " geometric mean" +
                       (allPassed ? "" : " of the passed cases"),
                   factor != 1 ? fmt::format("{} calibrated ×{:g}",
                                             formatDuration(*assessment.geomeanNs * factor), factor)
                               : "",
                   assessment.solScore ? "SOL " + formatScore(*assessment.solScore) : "",
                   assessment.fasterCases ? fmt::format("{}/{} cases faster than the baseline",
                                                        *assessment.fasterCases, assessment.suiteCasesRun)
                                          : ""});
}

std::string gpuText(const Trial& trial) {
    return trial.gpu ? "this ran on " + *trial.gpu : "the trace names no GPU";
}

/// What stands in the way of both a score and a projection.
std::string obstacleOf(const Assessment& assessment) {
    if (assessment.operation == nullptr) {
        return fmt::format(
            "the library has no operation called {}. {}", assessment.trial->operation,
            assessment.catalogDate
                ? fmt::format("The catalog of {} lacks it: check the name, or refresh the problem",
                              assessment.catalogDate->date())
                : "Import the catalog, or its leaderboard reply");
    }
    if (assessment.suite == nullptr) {
        return "this operation has no suite, as its cases are published one by one";
    }
    const auto notRun = std::ssize(assessment.suite->cases) - assessment.suiteCasesRun;
    const int failed = assessment.suiteCasesRun - assessment.suiteCasesPassed;
    return assessment.complete
               ? ""
               : "every case of the suite must pass, but " +
                     joined({failed > 0 ? fmt::format("{} failed", failed) : "",
                             notRun > 0 ? fmt::format("{} {} not run", notRun, notRun == 1 ? "was" : "were")
                                        : ""},
                            " and ");
}

std::string whyNoScore(const Assessment& assessment) {
    const BoardProblem* problem = assessment.problem;
    if (problem == nullptr) {
        const bool onLeaderboard = std::ranges::any_of(assessment.operation->groups, [](const Group* group) {
            return group->record().source == solExecBench;
        });
        return onLeaderboard
                   ? "the library lacks this problem's baselines and bounds. Refresh the problem, or "
                     "import its leaderboard reply"
                   : "no baselines and bounds are known for this suite";
    }
    if (!assessment.boundsHold()) {
        return fmt::format("the bounds hold for {}, and {}",
                           problem->gpuTypes.empty() ? "no GPU" : joined(problem->gpuTypes, ", "),
                           gpuText(*assessment.trial));
    }
    return problem->boundsNs.empty() || problem->baselinesNs.empty()
               ? "the leaderboard publishes no usable baselines and bounds for this problem"
               : "a time lies so far below its bound that the formula gives none";
}

std::string whyNoProjection(const Assessment& assessment) {
    if (!assessment.groups.empty()) {
        return "the library has no entries on stack " + assessment.options.stack.value_or("");
    }
    std::vector<std::string> gpus;
    for (const Group* group : assessment.operation->groups) {
        const auto gpu = shortGpuName(gpuOf(*group).value_or(""));
        if (group->workload == assessment.suite && group->leader != nullptr &&
            std::ranges::count(gpus, gpu) == 0) {
            gpus.push_back(gpu);
        }
    }
    return gpus.empty() ? std::string("the library has no #1 for this problem. Refresh the problem") +
                              (assessment.catalogDate ? "" : ", or import the catalog")
                        : fmt::format("the published entries ran on {}, and {}", joined(gpus, ", "),
                                      gpuText(*assessment.trial));
}

std::string missingLine(const Assessment& assessment) {
    if (const auto obstacle = obstacleOf(assessment); !obstacle.empty()) {
        return "No score and no projection: " + obstacle + ".";
    }
    return joined({assessment.solScore ? "" : "No score: " + whyNoScore(assessment) + ".",
                   assessment.projection ? "" : "No projection: " + whyNoProjection(assessment) + "."},
                  " ");
}

std::string gapAndRemedy(const Projection& projection, RankBy basis) {
    auto gap = gapLine(projection, basis);
    if (gap.empty() || (basis == RankBy::Score ? projection.scoreRank : projection.rank) == 1) {
        return gap.empty() ? gap : gap + ".";
    }
    const auto speedup = basis == RankBy::Score ? projection.scoreSpeedup : projection.latencySpeedup;
    // Rounded up, so that reaching the figure is enough.
    return gap + (speedup ? fmt::format(". To pass it, every case must get {:.3f}× faster.",
                                        std::floor(*speedup * 1000 + 1 + 1e-6) / 1000)
                          : ". Times at the bounds would not pass it.");
}

std::vector<std::string> warningsOf(const Assessment& assessment) {
    const Trial& trial = *assessment.trial;
    std::vector<std::string> warnings;
    const auto warn = [&](std::ptrdiff_t count, const char* what) {
        if (count > 0) {
            warnings.push_back(fmt::format("{} {}", counted(count, "case"), what));
        }
    };
    warn(std::ranges::count_if(assessment.cases, &AssessedCase::implausible),
         "ran faster than the speed-of-light bound, which is implausible. Check the timing.");
    warn(assessment.suite != nullptr ? std::ssize(trial.cases) - assessment.suiteCasesRun : 0,
         "outside the suite: left out of the score and the projection.");
    warn(
        std::ranges::count_if(trial.cases, [](const TrialCase& item) { return item.throttling.has_value(); }),
        "ran while the GPU was throttled.");
    if (assessment.projection && assessment.projection->approximate) {
        const Protocol* protocol = assessment.projection->group->protocol;
        warnings.push_back(
            fmt::format("Approximate: timed with {}, not by {}.",
                        trial.timer.value_or(trial.harness.value_or("the trace's harness")),
                        protocol != nullptr ? "the " + protocol->harness : "the group's harness"));
    }
    return warnings;
}

} // namespace

TrialVerdict verdictOf(const Assessment& assessment) {
    if (assessment.complete) {
        return TrialVerdict::Complete;
    }
    if (assessment.passed < std::ssize(assessment.trial->cases)) {
        return TrialVerdict::Failed;
    }
    return assessment.suite != nullptr ? TrialVerdict::Incomplete : TrialVerdict::Passed;
}

std::vector<std::string> TrialReport::lines() const {
    std::vector<std::string> all{heading, verdict, figures, rank, latencyGap, scoreGap, missing};
    all.insert(all.end(), warnings.begin(), warnings.end());
    all.push_back(caveat);
    std::erase(all, "");
    return all;
}

TrialReport trialReport(const Assessment& assessment) {
    const Trial& trial = *assessment.trial;
    TrialReport report{.heading = joined({fmt::format("Trial {}: {}", trial.id, trial.title()),
                                          trial.operation, trial.gpu.value_or("")}),
                       .verdict = verdictLine(assessment),
                       .figures = figuresLine(assessment),
                       .missing = missingLine(assessment),
                       .warnings = warningsOf(assessment)};
    if (const auto& projection = assessment.projection) {
        report.rank = fmt::format("Projected {} ({})", rankLine(*projection), projection->group->setupLabel);
        report.latencyGap = gapAndRemedy(*projection, RankBy::Latency);
        report.scoreGap = gapAndRemedy(*projection, RankBy::Score);
    }
    if (assessment.solScore ||
        (assessment.projection && assessment.projection->group->record().source == solExecBench)) {
        report.caveat =
            fmt::format("Not an official result. The leaderboard locks a B200 at 1,500 MHz, and authors "
                        "have measured official times at 1.16 to 1.50 times their own unlocked ones. "
                        "Your calibration is ×{:g}.",
                        assessment.options.calibration);
    } else if (assessment.projection) {
        report.caveat = "Not an official result: the source's machines and clocks may differ from yours.";
    }
    return report;
}

std::string statusText(const AssessedCase& item) {
    if (item.measured == nullptr) {
        return "not run";
    }
    if (item.measured->status == Status::Passed && !item.measured->passed()) {
        return "no positive time";
    }
    return item.implausible() ? "passed, below bound" : statusText(item.measured->status);
}

std::string caseFacts(const TrialCase& item) {
    const auto error = [](const char* kind, std::optional<double> value) {
        return value ? fmt::format("largest {} error {:.4g}", kind, *value) : "";
    };
    return joined({error("absolute", item.maxAbsoluteError), error("relative", item.maxRelativeError),
                   item.outputNotFinite ? "the output has NaN or infinity" : "",
                   item.samplesNs.size() > 1
                       ? fmt::format("median of {}, from {} to {}", item.samplesNs.size(),
                                     formatDuration(std::ranges::min(item.samplesNs)),
                                     formatDuration(std::ranges::max(item.samplesNs)))
                       : "",
                   item.referenceNs ? "reference " + formatDuration(*item.referenceNs) : "",
                   item.smClockMHz ? groupedDigits(*item.smClockMHz) + " MHz" : "",
                   item.throttling ? "throttled: " + *item.throttling : ""});
}

std::vector<TrialDetail> trialFacts(const Trial& trial) {
    std::vector<TrialDetail> facts{
        {"operation", trial.operation},
        {"solution", trial.solution},
        {"GPU", trial.gpu.value_or("")},
        {"measured", trial.observedAt ? replaced(trial.observedAt->text().substr(0, 19), "T", " ") : ""},
        {"harness", joined({trial.harness.value_or(""), trial.harnessVersion.value_or("")}, " ")},
        {"timer", trial.timer.value_or("")}};
    facts.insert(facts.end(), trial.libraries.begin(), trial.libraries.end());
    facts.insert(facts.end(), trial.details.begin(), trial.details.end());
    facts.push_back({"from", trial.file.value_or("")});
    std::erase_if(facts, [](const TrialDetail& fact) { return fact.text.empty(); });
    return facts;
}

} // namespace ks
