#pragma once

#include "models/reports/sheets/sheet.h"
#include "models/trials/sweep.h"

// The runner's tables, and the sentences that they lead with.
namespace ks {

/// "compiled, not run"
std::string outcomeText(JobOutcome outcome);

/// "32 registers, no spills, 128 B shared, 100% occupancy with 512 threads"
std::string resourcesText(const KernelResources& kernel);
/// Beside those of the version before, which may be empty.
Sheet kernelsSheet(const std::vector<KernelResources>& kernels, const std::vector<KernelResources>& before);

using SweepChoicePtr = std::shared_ptr<const SweepChoice>;

/// Which variant is the best, and what choosing one for each case would gain.
std::string sweepAnswer(const SweepChoice& choice);
/// An item is a variant's place. The fastest come first.
Sheet variantsSheet(const SweepChoicePtr& choice);
/// The best variant for each case. An item is a case's place.
Sheet caseChoicesSheet(const SweepChoicePtr& choice);
Sheet sweepsSheet(std::vector<Sweep> sweeps);

} // namespace ks
