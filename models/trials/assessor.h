#pragma once

#include "models/trials/trial_figures.h"

namespace ks {

struct Assessment;

/// Sets a library's trials against one snapshot. It never changes, so any thread may use it.
class Assessor {
public:
    /// These take the place of each GPU's own calibration and of the newest stack.
    struct Overrides {
        std::optional<double> calibration;
        std::optional<std::string> stack;
    };

    Assessor(SnapshotPtr snapshot, TrialSetPtr trials, Overrides overrides = {});
    /// For a later set of trials. It keeps the links to suites that this one has worked out.
    Assessor withTrials(TrialSetPtr trials) const;

    const SnapshotPtr& snapshot() const { return snapshot_; }
    const TrialSet& trials() const { return *trials_; }

    std::shared_ptr<const SuiteLink> linkOf(const ListedTrialPtr& trial) const;
    /// Without a projection, for going through many trials.
    TrialFigures sumsOf(const ListedTrialPtr& trial) const;
    /// These two project onto `stack`, where the trial's problem has runs on that.
    TrialFigures figuresOf(const ListedTrialPtr& trial, const std::optional<std::string>& stack = {}) const;
    std::shared_ptr<const Assessment> assess(std::shared_ptr<const Trial> trial,
                                             const std::optional<std::string>& stack = {}) const;

    /// Of the trials that are projected onto a group of this snapshot: the last `count`, the fastest and
    /// `wanted`, by id.
    std::vector<TrialFigures> projectedOn(const Group& group, std::size_t count,
                                          std::optional<TrialId> wanted = {}) const;

private:
    class Links;

    TrialFigures sumsOn(ListedTrialPtr trial, const std::optional<std::string>& stack) const;

    SnapshotPtr snapshot_;
    TrialSetPtr trials_;
    Overrides overrides_;
    std::shared_ptr<Links> links_;
};

using AssessorPtr = std::shared_ptr<const Assessor>;

} // namespace ks
