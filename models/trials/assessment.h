#pragma once

#include "models/hardware/distance.h"
#include "models/trials/trial.h"
#include "models/trials/trial_figures.h"

// One trial, case by case, against what is published of its operation.
namespace ks {

struct AssessedCase {
    const TrialCase* measured = nullptr; ///< Null for a case of the suite that was not run.
    Parameters parameters;               ///< The trial's, or else the suite's variable axes.
    std::optional<std::size_t> place;    ///< In the suite.
    std::optional<double> timeNs;        ///< Calibrated.
    std::optional<double> baselineNs;
    std::optional<double> boundNs;
    std::optional<double> score;
    std::optional<double> scoreLost; ///< Of the trial's score, against a case at its bound.
    // withDistances() adds these two.
    Distance distance;
    std::optional<double> scoreToGain; ///< As much of `scoreLost` as the hardware allows.

    bool failed() const { return measured != nullptr && measured->outcome() == CaseOutcome::Failed; }
    bool implausible() const { return timeNs && timeNs < boundNs; }
};

struct Assessment : TrialFigures {
    TrialPtr trial;
    SnapshotPtr snapshot; ///< Keeps alive what it points into.
    /// Failed cases first, then by the score that they lose, then those that were not run.
    std::vector<AssessedCase> cases;
};

using AssessmentPtr = std::shared_ptr<const Assessment>;

/// Adds the cases to figures that are of this trial. Assessor::assess() makes both.
Assessment assess(TrialPtr trial, TrialFigures figures);

struct PublishedBest {
    const Run* run = nullptr;
    /// On the trial's GPU, and on the only published case with those axes.
    bool comparable = false;
};

/// The fastest published run of one case, on the trial's GPU if there is any.
PublishedBest bestPublished(const Assessment& assessment, const AssessedCase& item);

} // namespace ks
