#include "models/reports/trial_report.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/placing_text.h"
#include "models/reports/profile_text.h"
#include "models/reports/tool_text.h"
#include "models/trials/tools.h"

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

std::string gpuText(const TrialHead& trial) {
    return trial.gpu       ? "this ran on " + *trial.gpu
           : trial.harness ? "its file names no GPU. Say which it was"
                           : "the trace names no GPU";
}

std::string alternativesOf(const SuiteLink& link) {
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> names;
    names.reserve(mostNamed + 1);
    for (const KnownOperation* operation : link.alternatives) {
        if (names.size() == mostNamed) {
            names.push_back(fmt::format("{} more", link.alternatives.size() - mostNamed));
            break;
        }
        names.push_back(operation->name);
    }
    return joined(names, ", ");
}

/// What stands in the way of both a score and a projection.
std::string obstacleOf(const TrialFigures& figures) {
    if (figures.link->operation == nullptr && !figures.link->alternatives.empty()) {
        return fmt::format("several operations fit it: {}. Link it to one", alternativesOf(*figures.link));
    }
    if (figures.link->operation == nullptr && figures.link->problemName == unknownOperation) {
        return fmt::format("its {} no operation, and no suite has just these cases. Link it to one",
                           figures.listed->harness ? "file names" : "traces name");
    }
    if (figures.link->operation == nullptr) {
        return fmt::format(
            "the library has no operation called {}. {}", figures.link->problemName,
            figures.catalogDate
                ? fmt::format("The catalog of {} lacks it: check the name, or refresh the problem",
                              figures.catalogDate->date())
                : "Import the catalog, or its leaderboard reply");
    }
    if (figures.link->suite == nullptr) {
        return "this operation has no suite, as its cases are published one by one";
    }
    if (figures.listed->profiled) {
        return "a profiler timed it, at other clocks and caches than a leaderboard's";
    }
    const auto notRun = std::ssize(figures.link->cases) - figures.suiteCasesRun;
    const int failed = figures.failed;
    const int untimed = figures.suiteCasesRun - figures.suiteCasesFailed - figures.suiteCasesTimed;
    return figures.complete
               ? ""
               : "every case of the suite must pass, but " +
                     joined({failed > 0 ? fmt::format("{} failed", failed) : "",
                             untimed > 0 ? fmt::format("{} gave no time", untimed) : "",
                             notRun > 0 ? fmt::format("{} {} not run", notRun, notRun == 1 ? "was" : "were")
                                        : ""},
                            " and ");
}

std::string whyNoScore(const TrialFigures& figures) {
    const BoardProblem* problem = figures.link->problem;
    if (problem == nullptr) {
        const bool onLeaderboard =
            std::ranges::any_of(figures.link->operation->groups,
                                [](const Group* group) { return group->record().source == solExecBench; });
        return onLeaderboard
                   ? "the library lacks this problem's baselines and bounds. Refresh the problem, or "
                     "import its leaderboard reply"
                   : "no baselines and bounds are known for this suite";
    }
    if (!figures.link->boundsHold) {
        return fmt::format("the bounds hold for {}, and {}",
                           problem->gpuTypes.empty() ? "no GPU" : joined(problem->gpuTypes, ", "),
                           gpuText(*figures.listed));
    }
    return problem->boundsNs.empty() || problem->baselinesNs.empty()
               ? "the leaderboard publishes no usable baselines and bounds for this problem"
               : "a time lies so far below its bound that the formula gives none";
}

std::string whyNoProjection(const TrialFigures& figures) {
    if (!figures.link->groups.empty()) {
        return "the library has no entries on stack " + figures.options.stack.value_or("");
    }
    std::vector<std::string> gpus;
    for (const Group* group : figures.link->operation->groups) {
        const auto gpu = shortGpuName(gpuOf(*group).value_or(""));
        if (group->workload == figures.link->suite && group->leader != nullptr &&
            std::ranges::count(gpus, gpu) == 0) {
            gpus.push_back(gpu);
        }
    }
    return gpus.empty() ? std::string("the library has no #1 for this problem. Refresh the problem") +
                              (figures.catalogDate ? "" : ", or import the catalog")
                        : fmt::format("the published entries ran on {}, and {}", joined(gpus, ", "),
                                      gpuText(*figures.listed));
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

std::string spreadText(const TrialCase& item) {
    if (item.samplesNs.size() > 1) {
        return fmt::format("median of {}, from {} to {}", item.samplesNs.size(),
                           formatDuration(std::ranges::min(item.samplesNs)),
                           formatDuration(std::ranges::max(item.samplesNs)));
    }
    const TimeSummary& summary = *item.summary;
    std::vector<std::string> parts{summary.count ? counted(*summary.count, "sample") : "",
                                   summary.meanNs ? "mean " + formatDuration(*summary.meanNs) : "",
                                   summary.deviationNs ? "deviation " + formatDuration(*summary.deviationNs)
                                                       : ""};
    for (const auto& one : summary.quantiles) {
        parts.push_back((one.share == 0   ? "best "
                         : one.share == 1 ? "worst "
                                          : fmt::format("{:g}% under ", 100 * one.share)) +
                        formatDuration(one.ns));
    }
    return joined(parts, ", ");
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
    warn(assessment.link->suite != nullptr
             ? std::ranges::count(assessment.cases, false,
                                  [](const AssessedCase& item) { return item.place.has_value(); })
             : 0,
         "outside the suite: left out of the score and the projection.");
    warn(
        std::ranges::count_if(trial.cases, [](const TrialCase& item) { return item.throttling.has_value(); }),
        "ran while the GPU was throttled.");
    if (const SuiteLink& link = *assessment.link; link.guessed() && !link.identified) {
        warnings.push_back(fmt::format("{} to {} by {}. Choose the link to confirm or change it.",
                                       assessment.projection ? "Approximate: linked" : "Linked",
                                       link.problemName,
                                       link.basis == LinkBasis::Cases ? "its cases" : "a similar name"));
    } else if (link.operation != nullptr && !link.alternatives.empty()) {
        warnings.push_back(fmt::format("It could also be linked to {}.", alternativesOf(link)));
    }
    if (assessment.projection && assessment.unchecked > 0) {
        warnings.emplace_back("Approximate: nothing checked the output, as the leaderboard would.");
    } else if (assessment.projection && trial.harness != tools::gpuMode &&
               !assessment.timedAs(*assessment.projection->group)) {
        const Protocol* protocol = assessment.projection->group->protocol;
        warnings.push_back(
            fmt::format("Approximate: timed with {}, not by {}.",
                        trial.timer.value_or(trial.harness.value_or("the trace's harness")),
                        protocol != nullptr ? "the " + protocol->harness : "the group's harness"));
    }
    return warnings;
}

} // namespace

TrialVerdict verdictOf(const TrialFigures& figures) {
    if (figures.failed > 0) {
        return TrialVerdict::Failed;
    }
    if (figures.unchecked > 0 || figures.passed == 0) {
        return figures.unchecked > 0 ? TrialVerdict::Unchecked : TrialVerdict::Skipped;
    }
    return figures.complete                 ? TrialVerdict::Complete
           : figures.link->suite != nullptr ? TrialVerdict::Incomplete
                                            : TrialVerdict::Passed;
}

std::string verdictLine(const TrialFigures& figures) {
    const auto cases = counted(std::ssize(figures.listed->cases), "case");
    switch (verdictOf(figures)) {
    case TrialVerdict::Complete:
        return fmt::format("Complete: {0} of the suite's {0} cases passed", figures.suiteCasesTimed);
    case TrialVerdict::Incomplete:
        return fmt::format("Incomplete: {} of the suite's {} cases run, none failed", figures.suiteCasesRun,
                           figures.link->cases.size());
    case TrialVerdict::Failed:
        return fmt::format("Failed: {} of {} did not pass", figures.failed, cases);
    case TrialVerdict::Unchecked:
        return fmt::format("Unchecked: {} of {} measured with no check of the output", figures.unchecked,
                           cases);
    case TrialVerdict::Skipped:
        return "Skipped: " + cases;
    default:
        return fmt::format("Passed: {} of {}", figures.passed, cases);
    }
}

std::string wouldBeLine(const TrialFigures& figures) {
    const auto& projection = figures.projection;
    if (!projection || !projection->rank || figures.listed->harness != tools::gpuMode) {
        return "";
    }
    const Group& group = *projection->group;
    constexpr std::array statistics{"the geometric mean", "the mean", "the last case"};
    return fmt::format("This would be {} on {} ({}), by {}: {}", placeText(*projection, *projection->rank),
                       group.title, shortGpuName(gpuOf(group).value_or("")),
                       statistics.at(static_cast<std::size_t>(statisticOf(group))),
                       formatDuration(*projection->latencyNs));
}

std::string geomeanText(const TrialFigures& figures) {
    return figures.geomeanNs ? formatDuration(*figures.geomeanNs)
           : figures.geomeanThroughput
               ? formatAmount(*figures.geomeanThroughput, figures.listed->throughputUnit)
               : "";
}

std::string projectionLine(const TrialFigures& figures) {
    const auto& projection = figures.projection;
    if (const auto wouldBe = wouldBeLine(figures); !wouldBe.empty()) {
        return fmt::format("{}; {}", wouldBe, fieldLine(*projection));
    }
    return projection ? fmt::format("Projected {} ({})", rankLine(*projection), projection->group->setupLabel)
                      : "";
}

std::string figuresLine(const TrialFigures& figures) {
    if (!figures.geomeanNs) {
        return figures.geomeanThroughput ? geomeanText(figures) + " geometric mean" : "";
    }
    const double factor = figures.options.calibration;
    const bool allPassed = figures.failed == 0;
    return joined(
        {formatDuration(*figures.geomeanNs) + " geometric mean" + (allPassed ? "" : " of the passed cases"),
         factor != 1 ? fmt::format("{} calibrated ×{:g}", formatDuration(*figures.geomeanNs * factor), factor)
                     : "",
         figures.solScore ? "SOL " + formatScore(*figures.solScore) : "",
         figures.fasterCases ? fmt::format("{}/{} cases faster than the baseline", *figures.fasterCases,
                                           figures.suiteCasesRun)
                             : ""});
}

std::string missingLine(const TrialFigures& figures) {
    if (auto own = toolsMissingLine(figures)) {
        return std::move(*own);
    }
    const bool hasScores = figures.listed->harness != tools::gpuMode;
    if (const auto obstacle = obstacleOf(figures); !obstacle.empty()) {
        return fmt::format("{} projection: {}.", hasScores ? "No score and no" : "No", obstacle);
    }
    return joined({figures.solScore || !hasScores ? "" : "No score: " + whyNoScore(figures) + ".",
                   figures.projection ? "" : "No projection: " + whyNoProjection(figures) + "."},
                  " ");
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
                                          assessment.link->problemName, trial.gpu.value_or("")}),
                       .verdict = verdictLine(assessment) + (verdictOf(assessment) == TrialVerdict::Failed
                                                                 ? " (" + failuresOf(assessment) + ")"
                                                                 : ""),
                       .figures = figuresLine(assessment),
                       .rank = projectionLine(assessment),
                       .missing = missingLine(assessment),
                       .warnings = warningsOf(assessment)};
    if (const auto& projection = assessment.projection) {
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
        report.caveat =
            trial.harness == tools::gpuMode
                ? "Approximate, and not an official result: a ranked run has other inputs, and the board may "
                  "have moved since the catalog was made."
                : "Not an official result: the source's machines and clocks may differ from yours.";
    }
    return report;
}

std::string statusText(const AssessedCase& item) {
    if (item.measured == nullptr) {
        return "not run";
    }
    if (item.measured->untimed && !item.failed()) {
        return std::string(statusName(*item.measured)) + ", untimed";
    }
    if (const auto outcome = item.measured->outcome();
        outcome == CaseOutcome::Skipped || outcome == CaseOutcome::Unchecked) {
        return std::string(statusName(*item.measured));
    }
    if (item.measured->status == Status::Passed && item.failed()) {
        return "no positive time";
    }
    return item.implausible() ? "passed, below bound" : statusText(item.measured->status);
}

std::string_view statusName(const TrialCase& item) {
    const auto outcome = item.outcome();
    return outcome == CaseOutcome::Skipped     ? "skipped"
           : outcome == CaseOutcome::Unchecked ? "unchecked"
                                               : nameOf(item.status);
}

std::string metricText(const Metric& metric) {
    if (metric.unit == "ns") {
        return formatDuration(metric.value);
    }
    return formatAmount(metric.value, metric.unit);
}

std::string measureText(const TrialCase* item) {
    const Metric* throughput = item != nullptr ? item->throughput() : nullptr;
    return throughput != nullptr               ? metricText(*throughput)
           : item != nullptr && item->timeNs() ? formatDuration(*item->timeNs())
                                               : std::string(missingValue);
}

bool isCircumstance(const Metric& metric) {
    return std::ranges::count(quantities::circumstances, metric.name.view(), &Quantity::name) > 0;
}

std::string caseFacts(const TrialCase& item) {
    std::vector<std::string> facts;
    const auto addMetrics = [&](std::initializer_list<Quantity> wanted) {
        for (const auto& quantity : wanted) {
            if (const auto value = item.valueOf(quantity)) {
                facts.push_back(joined(
                    {std::string(quantity.label), metricText({quantity.name, quantity.unit, *value})}, " "));
            }
        }
    };
    addMetrics({quantities::maxAbsoluteError, quantities::maxRelativeError});
    facts.insert(facts.end(),
                 {item.outputNotFinite ? "the output has NaN or infinity" : "", spreadText(item)});
    addMetrics({quantities::standardError, quantities::referenceTime, quantities::smClock});
    facts.push_back(item.throttling ? "throttled: " + *item.throttling : "");
    if (parameterNamed(item.parameters, parameters::call) != nullptr &&
        item.checking == Checking::Unchecked) {
        for (const auto& [label, value] : leadingFigures(item)) {
            facts.push_back(lowered(label) + ' ' + value);
        }
        return joined(facts);
    }
    for (const auto& metric : item.metrics) {
        facts.push_back(isCircumstance(metric) ? "" : fmt::format("{} {}", metric.name, metricText(metric)));
    }
    return joined(facts);
}

std::vector<TrialDetail> trialFacts(const Trial& trial) {
    std::vector<TrialDetail> facts{
        {"operation", trial.operation},
        {"linked by you to", trial.chosenOperation.value_or("")},
        {"solution", trial.solution},
        {"GPU", trial.gpu.value_or("")},
        {"measured", trial.observedAt ? replaced(trial.observedAt->text().substr(0, 19), "T", " ") : ""},
        {"harness", joined({trial.harness.value_or(""), trial.harnessVersion.value_or("")}, " ")},
        {"timer", joined({trial.timer.value_or(""), trial.profiled ? "a profiler's" : ""}, ", ")}};
    facts.push_back({"commit", trial.commitText()});
    facts.push_back({"compiler flags", joined(trial.compilerFlags, " ")});
    facts.push_back({"sweep", trial.sweep.value_or("")});
    for (const auto& source : trial.sources) {
        facts.push_back({"source " + source.path, Digest::of(source.content).text()});
    }
    facts.insert(facts.end(), trial.libraries.begin(), trial.libraries.end());
    facts.insert(facts.end(), trial.details.begin(), trial.details.end());
    facts.push_back({"from", trial.file.value_or("")});
    std::erase_if(facts, [](const TrialDetail& fact) { return fact.text.empty(); });
    return facts;
}

} // namespace ks
