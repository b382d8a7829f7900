#pragma once

#include "models/trials/profile.h"

// A profile in words, for the window and a terminal alike.
namespace ks {

/// "Launch 0: Sobel<float> · 64×64×1 blocks of 16×16×1 · 31.9 µs"
std::string launchLabel(const Launch& launch);

struct LeadingFigure {
    std::string label;
    std::string value;
};

/// The time, the throughputs, the occupancy and the registers, as far as they were measured. With an earlier
/// launch, each reads "46.4% → 61.0%".
std::vector<LeadingFigure> leadingFigures(const TrialCase& launch, const TrialCase* earlier = nullptr);

/// "Estimated gain 12.5%: Uncoalesced Global Access"
std::string adviceHeading(const Advice& advice);
/// "133.82 GB/s", "5,195,632 inst"
std::string counterText(const Metric& counter);

} // namespace ks
