#include "models/trials/trial_comparison.h"

#include <algorithm>

namespace ks {

const TrialCase* TrialComparison::inFirst(const CasePair& item) const {
    return item.first ? &firstTrial->cases.at(*item.first) : nullptr;
}

const TrialCase* TrialComparison::inSecond(const CasePair& item) const {
    return item.second ? &secondTrial->cases.at(*item.second) : nullptr;
}

const Parameters& TrialComparison::parametersOf(const CasePair& item) const {
    return (item.second ? inSecond(item) : inFirst(item))->parameters;
}

TrialComparison compareTrials(const Assessment& first, const Assessment& second) {
    TrialComparison result{changeBetween(first, second), first.trial, second.trial};
    std::ranges::stable_sort(result.cases, {}, [](const CaseChange& item) {
        return std::pair(item.verdict == CaseVerdict::Failed ? 0
                         : item.ratio                        ? 1
                                                             : 2,
                         -item.ratio.value_or(0));
    });
    return result;
}

} // namespace ks
