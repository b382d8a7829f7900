#include "models/trials/trial_figures.h"

#include "models/catalog/names.h"
#include "models/catalog/sol_score.h"
#include "models/trials/tools.h"

#include <algorithm>

namespace ks {
namespace {

std::optional<double> boardTime(const TrialFigures& figures, std::vector<double> BoardProblem::*times,
                                std::size_t place) {
    const SuiteLink& link = *figures.link;
    return link.boundsHold && !figures.listed->profiled && !(link.problem->*times).empty()
               ? std::optional((link.problem->*times)[place])
               : std::nullopt;
}

/// Calibrated, in the suite's order. The trial must be complete.
std::vector<ScoredTime> suiteTimes(const TrialFigures& figures) {
    std::vector<ScoredTime> times;
    times.reserve(figures.link->cases.size());
    for (const auto& place : figures.link->cases) {
        times.push_back({figures.listed->cases[*place].timeNs * figures.options.calibration,
                         figures.baselineNs(times.size()).value_or(0),
                         figures.boundNs(times.size()).value_or(0)});
    }
    return times;
}

void score(TrialFigures& figures) {
    const auto cases = suiteTimes(figures);
    std::vector<double> times(cases.size());
    std::ranges::transform(cases, times.begin(), &ScoredTime::timeNs);
    figures.suiteNs = geometricMean(times);
    if (!figures.baselineNs(0)) {
        return;
    }
    figures.fasterCases = static_cast<int>(
        std::ranges::count_if(cases, [](const ScoredTime& item) { return item.timeNs < item.baselineNs; }));
    double sum = 0;
    for (const auto& item : cases) {
        const auto one =
            figures.boundNs(0) ? solScore(item.timeNs, item.baselineNs, item.boundNs) : std::nullopt;
        if (!one) {
            return;
        }
        sum += *one;
    }
    figures.solScore = sum / static_cast<double>(cases.size());
}

/// The time by which the trial would rank there, if it has all that this takes.
std::optional<double> rankedTime(const TrialFigures& figures, const Group& group) {
    const auto statistic = statisticOf(group);
    if (statistic == SuiteStatistic::LastCase) {
        // A ranked run of such a problem runs no other case.
        const auto& cases = figures.link->cases;
        const auto place = figures.failed == 0 && !cases.empty() ? cases.back() : std::nullopt;
        const double time = place ? figures.listed->cases[*place].timeNs : 0;
        return time > 0 ? std::optional(time * figures.options.calibration) : std::nullopt;
    }
    if (statistic == SuiteStatistic::GeometricMean || !figures.complete) {
        return figures.suiteNs;
    }
    double sum = 0;
    for (const auto& item : suiteTimes(figures)) {
        sum += item.timeNs;
    }
    return sum / static_cast<double>(figures.link->cases.size());
}

} // namespace

SuiteStatistic statisticOf(const Group& group) {
    const RunRecord& run = group.record();
    if (run.source != gpuModeSource || !run.primary || run.primary->statistic == "geomean") {
        return SuiteStatistic::GeometricMean;
    }
    // The catalog says "unspecified" where a problem leaves it to the bot, whose default is the last case.
    return run.primary->statistic == "mean" ? SuiteStatistic::Mean : SuiteStatistic::LastCase;
}

const Group* TrialFigures::group() const {
    const auto found = std::ranges::find_if(link->groups, [&](const Group* candidate) {
        return !options.stack || stackOf(*candidate) == options.stack ||
               stackOf(*candidate) == "v" + *options.stack;
    });
    return found != link->groups.end() ? *found : nullptr;
}

bool TrialFigures::timedAs(const Group& runs) const {
    return runs.record().source == solExecBench &&
           (!listed->harness || *listed->harness == officialHarness) &&
           (!listed->timer || *listed->timer == officialTimer) && unchecked == 0;
}

std::optional<double> TrialFigures::baselineNs(std::size_t place) const {
    return boardTime(*this, &BoardProblem::baselinesNs, place);
}

std::optional<double> TrialFigures::boundNs(std::size_t place) const {
    return boardTime(*this, &BoardProblem::boundsNs, place);
}

TrialFigures sumUp(ListedTrialPtr trial, std::shared_ptr<const SuiteLink> link, AssessOptions options) {
    using enum CaseOutcome;
    TrialFigures figures{std::move(trial), std::move(link), std::move(options)};
    const auto& cases = figures.listed->cases;
    std::vector<double> times;
    std::vector<double> throughputs;
    times.reserve(cases.size());
    for (const auto& item : cases) {
        figures.passed += item.outcome == Passed ? 1 : 0;
        figures.failed += item.outcome == Failed ? 1 : 0;
        figures.unchecked += item.outcome == Unchecked ? 1 : 0;
        if (item.timeNs > 0) {
            times.push_back(item.timeNs);
        } else if (item.throughput > 0) {
            throughputs.push_back(item.throughput);
        }
    }
    figures.geomeanNs = geometricMean(times);
    figures.geomeanThroughput = times.empty() ? geometricMean(throughputs) : std::nullopt;
    for (std::size_t i = 0; const auto& place : figures.link->cases) {
        const ListedCase item = place ? cases[*place] : ListedCase{0, Skipped};
        const double time = item.timeNs * figures.options.calibration;
        if (const auto bound = figures.boundNs(i++); time > 0 && time < bound) {
            figures.boundCheck =
                std::max(figures.boundCheck, time < *bound / 10 ? BoundCheck::FarBelow : BoundCheck::Below);
        }
        figures.suiteCasesRun += item.outcome != Skipped ? 1 : 0;
        figures.suiteCasesFailed += item.outcome == Failed ? 1 : 0;
        figures.suiteCasesTimed += item.timeNs > 0 ? 1 : 0;
    }
    figures.complete = figures.failed == 0 && figures.suiteCasesTimed > 0 &&
                       figures.suiteCasesTimed == std::ssize(figures.link->cases);
    if (figures.complete) {
        score(figures);
    }
    return figures;
}

void project(TrialFigures& figures) {
    const ListedTrial& trial = *figures.listed;
    const Group* group = figures.group();
    const auto time = group != nullptr && !trial.profiled ? rankedTime(figures, *group) : std::nullopt;
    if (!time) {
        return;
    }
    Projection projection{placeIn(*group, time, figures.solScore)};
    projection.approximate = !figures.timedAs(*group) || figures.link->guessed();
    projection.latencySpeedup = projection.ratioToLeader().value_or(1);
    if (projection.scoreRank) {
        projection.scoreSpeedup = speedupToScore(suiteTimes(figures), *group->scoreLeader->record->solScore);
    }
    figures.projection = projection;
}

} // namespace ks
