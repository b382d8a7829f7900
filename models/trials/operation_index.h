#pragma once

#include "models/base/problem.h"
#include "models/catalog/snapshot.h"
#include "models/trials/parameters.h"

#include <mutex>

namespace ks {

struct TrialHead;

/// As a leaderboard's problem is: `025_rmsnorm_h4096`.
bool isNumbered(std::string_view name);
/// A name without its number prefix, separators and letter case: `025_RMSNorm_h4096` gives `rmsnormh4096`.
std::string looseName(std::string_view name);

/// Finds the operations that a trial may be of. Each index is built when it is first needed, on any thread.
class OperationIndex {
public:
    using Operations = std::vector<const KnownOperation*>;

    explicit OperationIndex(const Snapshot& snapshot) : snapshot_(snapshot) {}

    const Snapshot& snapshot() const { return snapshot_; }
    /// Those whose name, slug or alias has the same loose name.
    Operations called(std::string_view name) const;
    /// The one that a user means by a name. The error says why there is none.
    Result<const KnownOperation*, std::string> find(std::string_view name) const;
    /// What to link a trial to, for a name that its user gives. A tool that the catalog doesn't know may have
    /// an operation of any name, and KernelBench has levels.
    Result<std::string> nameFor(const TrialHead& trial, std::string_view name) const;
    /// Those with a suite that these cases might cover: a few, among which is every one that they do.
    Operations withCasesLike(const std::vector<Parameters>& cases) const;

private:
    const Snapshot& snapshot_;
    mutable std::once_flag namesIndexed_;
    mutable std::unordered_map<std::string, Operations> byName_;
    mutable std::once_flag suitesIndexed_;
    mutable std::unordered_map<std::int64_t, Operations> byLargestAxis_;
};

} // namespace ks
