#pragma once

#include "models/trials/assessor.h"
#include "models/trials/gate.h"

// The versions of a kernel: an author's trials of one problem on one GPU.
namespace ks {

/// What a version is set against.
enum class Baseline : std::uint8_t { Previous, Best, Pinned };

inline constexpr std::array<std::string_view, 3> baselineNames{"previous", "best", "pinned"};

struct ProgressStep {
    ListedTrialPtr trial;
    /// Only of a comparable one: the geometric mean, calibrated, or the inverse of that of its throughputs.
    std::optional<double> cost;
    /// The place of the last version before it in its line that neither failed nor lost a case.
    std::optional<std::uint32_t> previous;
    /// Whether it timed the same cases as the rest, with the same timer, so that its mean compares with
    /// theirs.
    bool comparable = false;
    bool credible = true;   ///< No time is under a tenth of its bound. Only such a version is a baseline.
    bool best = false;      ///< The fastest comparable one so far.
    bool regressed = false; ///< It fails the gate against the previous one.
};

struct TrialProgress {
    AssessorPtr assessor;
    TrialFigures subject;            ///< The one that the others must compare with.
    std::vector<ProgressStep> steps; ///< Oldest first.
    bool anyComplete = false;        ///< Then the suite's cases set the standard, and else the subject's.
    std::optional<std::size_t> best;
    std::optional<std::size_t> pinned;

    /// Whether progressOf() would give these very steps for that trial.
    bool holdsFor(const TrialFigures& trial) const;
    std::optional<std::size_t> placeOf(TrialId id) const;
    /// The place of what that step is set against, which may be its own.
    std::optional<std::size_t> baselineOf(std::size_t place, Baseline baseline) const;
    /// Empty without such a baseline, or if the step is that itself.
    std::optional<TrialChange> changeOf(std::size_t place, Baseline baseline) const;
    /// For a check: the best is then the best of the others.
    std::optional<std::size_t> rivalOf(std::size_t place, Baseline baseline) const;
};

using ProgressPtr = std::shared_ptr<const TrialProgress>;

/// The trial must be among the assessor's.
TrialProgress progressOf(const ListedTrialPtr& trial, const AssessorPtr& assessor);

/// The trials of one problem on one GPU.
struct Story {
    std::shared_ptr<const SuiteLink> link; ///< Of the last added.
    std::vector<ListedTrialPtr> versions;  ///< Oldest first.
};

bool inSameStory(const SuiteLink& a, const SuiteLink& b);
/// The one with the last added trial first.
std::vector<Story> storiesOf(const Assessor& assessor);
/// Those of that link's story, oldest first.
std::vector<ListedTrialPtr> versionsOf(const SuiteLink& link, const Assessor& assessor);

} // namespace ks
