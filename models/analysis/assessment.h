#pragma once

#include "models/analysis/placing.h"
#include "models/records/trial.h"

// A trial set against what is published of its operation.
namespace ks {

struct AssessedCase {
    const TrialCase* measured = nullptr; ///< Null for a case of the suite that was not run.
    Axes axes;                           ///< The trace's, or else the suite's variable ones.
    std::optional<std::size_t> place;    ///< In the suite.
    std::optional<double> timeNs;        ///< Calibrated, if it passed.
    std::optional<double> baselineNs;
    std::optional<double> boundNs;
    std::optional<double> score;
    std::optional<double> scoreLost; ///< Of the trial's score, against a case at its bound.

    bool failed() const { return measured != nullptr && !measured->passed(); }
    bool implausible() const { return timeNs && timeNs < boundNs; }
};

struct Projection : Placing {
    bool approximate = false; ///< It was timed otherwise than the group's runs.
    /// What every time must be divided by to draw level with each #1. The second is empty if no time would
    /// do.
    double latencySpeedup = 1;
    std::optional<double> scoreSpeedup;
};

struct AssessOptions {
    double calibration = 1;
    std::optional<std::string> stack; ///< Instead of the newest.
};

/// It points into a snapshot, which it keeps alive only if an Assessor made it.
struct Assessment {
    TrialPtr trial;
    AssessOptions options;
    SnapshotPtr snapshot;
    std::optional<Instant> catalogDate;
    const KnownOperation* operation = nullptr;
    const Workload* suite = nullptr;
    const BoardProblem* problem = nullptr; ///< Even if its bounds are of another GPU.
    /// The suite's groups on the trial's GPU that have a #1: the newest stack first.
    std::vector<const Group*> groups;

    /// Failed cases first, then by the score that they lose, then those that were not run.
    std::vector<AssessedCase> cases;
    int passed = 0;
    int suiteCasesRun = 0;
    int suiteCasesPassed = 0;
    std::optional<double> geomeanNs; ///< Of the passed cases, as measured.
    bool complete = false;
    std::optional<double> suiteNs; ///< The geometric mean of a complete suite, calibrated.
    std::optional<double> solScore;
    std::optional<int> fasterCases;
    std::optional<Projection> projection;

    /// The one of `groups` that the options choose, even where there is no projection.
    const Group* group() const;
    bool boundsHold() const { return problem != nullptr && problem->holdsOn(trial->gpu.value_or("")); }
};

using AssessmentPtr = std::shared_ptr<const Assessment>;

Assessment assess(TrialPtr trial, const Snapshot& snapshot, AssessOptions options = {});

/// Whether a case, by the axes that it states, is that case of a workload.
bool isCaseOf(const Axes& stated, const Axes& published, const Operation* definition);

struct PublishedBest {
    const Run* run = nullptr;
    /// On the trial's GPU, and on the only published case with those axes.
    bool comparable = false;
};

/// The fastest published run of one case, on the trial's GPU if there is any.
PublishedBest bestPublished(const Assessment& assessment, const AssessedCase& item);

/// Assesses each trial when it is first asked for, and again only when it or its calibration has changed.
class Assessor {
public:
    Assessor(SnapshotPtr snapshot, TrialSetPtr trials)
        : snapshot_(std::move(snapshot)), trials_(std::move(trials)) {}

    const SnapshotPtr& snapshot() const { return snapshot_; }
    const TrialSetPtr& trials() const { return trials_; }
    void setTrials(TrialSetPtr trials) { trials_ = std::move(trials); }
    /// These take the place of each GPU's own calibration and of the newest stack.
    void setOptions(std::optional<double> calibration, std::optional<std::string> stack);

    /// On `stack`, where the trial's problem has runs on that.
    AssessmentPtr of(const TrialPtr& trial, const std::optional<std::string>& stack = {});
    /// The trials that are projected onto a group of this snapshot.
    std::vector<AssessmentPtr> projectedOn(const Group& group);

private:
    SnapshotPtr snapshot_;
    TrialSetPtr trials_;
    std::optional<double> calibration_;
    std::optional<std::string> stack_;
    std::unordered_map<TrialId, AssessmentPtr> assessed_;
};

} // namespace ks
