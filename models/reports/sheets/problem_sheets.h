#pragma once

#include "models/limits/problems.h"
#include "models/reports/sheets/sheet.h"

// Sheets of problems. Scripts depend on their columns' names: add more, but never rename one.
namespace ks {

using ProblemFactsPtr = std::shared_ptr<const ProblemFacts>;

Sheet problemsSheet(std::vector<Headroom> problems);
/// An item is a place in `cases`.
Sheet problemCasesSheet(const ProblemFactsPtr& facts);
Sheet problemGroupsSheet(const ProblemFactsPtr& facts);
/// Its inputs and outputs, then its constant and derived axes.
Sheet tensorsSheet(const ProblemFacts& facts);
/// The user's, then the built-in ones that those don't replace.
Sheet peaksSheet(const std::vector<GpuPeaks>& own);

} // namespace ks
