#pragma once

#include "models/limits/trial_distances.h"
#include "views/charts/plot.h"

// Hollow markers stand on estimated bytes and FLOPs, and solid ones on those that a tool states or measures.
namespace ks {

class Assessor;
class Limits;
struct ProblemFacts;

/// A problem's published runs on one GPU, with its cases' official bounds. `own` may be null, and its points
/// have the trial's id for their key.
Plot problemRoofline(const ProblemFacts& facts, Limits& limits, const Assessment* own);

/// A trial's cases among the published runs. A point's key is a place among its cases.
Plot trialRoofline(const Assessment& own, const TrialRelatives& relatives, const Assessor& assessor,
                   const Notebook& notebook);

} // namespace ks
