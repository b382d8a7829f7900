#pragma once

#include "models/trials/assessment.h"
#include "models/trials/trial_change.h"

namespace ks {

/// A change between two whole trials, to show. Its cases are in order of interest: failed ones, then from the
/// most slowed to the most sped up, then those that aren't shared.
struct TrialComparison : TrialChange {
    TrialPtr firstTrial;
    TrialPtr secondTrial;

    /// Each is null where that trial lacks the case.
    const TrialCase* inFirst(const CasePair& item) const;
    const TrialCase* inSecond(const CasePair& item) const;
    const Parameters& parametersOf(const CasePair& item) const;
};

TrialComparison compareTrials(const Assessment& first, const Assessment& second);

} // namespace ks
