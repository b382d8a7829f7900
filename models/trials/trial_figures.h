#pragma once

#include "models/catalog/placing.h"
#include "models/trials/suite_link.h"

namespace ks {

/// How a group's source makes one time of a suite's.
enum class SuiteStatistic : std::uint8_t { GeometricMean, Mean, LastCase };

SuiteStatistic statisticOf(const Group& group);

struct Projection : Placing {
    bool approximate =
        false; ///< It was timed or checked otherwise than the group's runs, or its link is a guess.
    /// What every time must be divided by to draw level with each #1. The second is empty if no time would
    /// do.
    double latencySpeedup = 1;
    std::optional<double> scoreSpeedup;
};

struct AssessOptions {
    double calibration = 1;
    std::optional<std::string> stack; ///< Instead of the newest.
};

/// What a trial's times come to, as a whole. It points into a snapshot.
struct TrialFigures {
    ListedTrialPtr listed;
    std::shared_ptr<const SuiteLink> link;
    AssessOptions options;
    std::optional<Instant> catalogDate;

    int passed = 0;
    int failed = 0;
    int unchecked = 0;
    int suiteCasesRun = 0; ///< Skipped ones were not.
    int suiteCasesFailed = 0;
    int suiteCasesTimed = 0;
    std::optional<double> geomeanNs;         ///< Of the cases that have a time, as measured.
    std::optional<double> geomeanThroughput; ///< Only where no case has a time.
    bool complete = false;                   ///< Every case of the suite has one, and no case failed.
    std::optional<double> suiteNs;           ///< The geometric mean of a complete suite, calibrated.
    std::optional<double> solScore;
    std::optional<int> fasterCases;
    std::optional<Projection> projection;
    BoundCheck boundCheck = BoundCheck::Passed; ///< Of its worst case.

    bool implausible() const { return boundCheck != BoundCheck::Passed; }
    /// Less is better: the geometric mean of its times, or else the inverse of that of its throughputs.
    std::optional<double> cost() const { return geomeanThroughput ? 1 / *geomeanThroughput : geomeanNs; }
    /// Whether its geometric mean leaves out no case that failed or that its suite has.
    bool whole() const { return cost() && failed == 0 && (complete || link->suite == nullptr); }

    /// The one of the link's groups that the options choose, even where there is no projection.
    const Group* group() const;
    /// Whether it was timed and checked as that group's runs were.
    bool timedAs(const Group& runs) const;
    /// These two hold for the case at that place of the suite. A profiler's times are set against neither.
    std::optional<double> baselineNs(std::size_t place) const;
    std::optional<double> boundNs(std::size_t place) const;
};

/// All but the projection, which costs ten times the rest.
TrialFigures sumUp(ListedTrialPtr trial, std::shared_ptr<const SuiteLink> link, AssessOptions options);
void project(TrialFigures& figures);

} // namespace ks
