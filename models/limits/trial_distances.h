#pragma once

#include "models/trials/assessment.h"

namespace ks {

struct Notebook;
struct TrialProgress;

/// The same assessment, with each case's distance to the hardware. Scored cases are then in the order of what
/// they have to gain, after the failed ones.
AssessmentPtr withDistances(const Assessment& assessment, const Notebook& notebook);

/// The places of the cases that have a time: first those that have the most score to gain, or else the most
/// room, or in a profile the most time.
std::vector<std::size_t> casesByGain(const Assessment& assessment);

/// Whether it is known of any case how much faster it could be.
bool knowsRoom(const Assessment& assessment);

/// The other trials that a trial's roofline shows.
struct TrialRelatives {
    TrialPtr lastVersion;           ///< May be null.
    std::vector<TrialPtr> profiles; ///< Those that its attached launches are of.
};

/// `load` may give null.
TrialRelatives relativesOf(const Trial& trial, const TrialProgress& versions,
                           const std::function<TrialPtr(TrialId)>& load);

} // namespace ks
