#pragma once

#include "models/trials/assessment.h"

// Several trials side by side.
namespace ks {

class Assessor;

inline constexpr std::size_t maxSideBySide = 8;

/// A case, or all those with one value of a parameter.
struct LineupRow {
    Parameters parameters;
    std::vector<const TrialCase*> cases; ///< For each trial, or null. Empty along a parameter.
    std::vector<std::optional<double>>
        costs;                       ///< For each trial, its time as measured, or 1 ÷ its throughput.
    std::optional<std::size_t> best; ///< The fastest trial that compares.
};

struct Lineup {
    std::vector<AssessmentPtr> trials;
    /// For each, why it can't be a row's best: it doesn't compare with the last, or its times can't be true.
    std::vector<std::optional<std::string>> excluded;
    std::vector<LineupRow> rows;
    /// A trial that nobody ran, of each row's best. Null unless every row has one.
    AssessmentPtr combined;
    std::optional<std::string> throughputUnit; ///< If the last has no times.

    /// The names of those that differ between cases or trials.
    std::vector<std::string> varyingParameters() const;
    /// A row for each value, in order, with the geometric mean of its cases. A trial that lacks one has none.
    std::vector<LineupRow> along(std::string_view parameter) const;
};

/// There must be a trial.
Lineup lineUp(std::vector<AssessmentPtr> trials, const Assessor& assessor);

} // namespace ks
