#pragma once

#include "models/trials/sweep.h"

namespace ks {

class Connection;

/// What the runner keeps beside its trials: sweeps, and what each job last compiled to.
class JobStore {
public:
    explicit JobStore(Connection& database) : database_(&database) {}

    /// Returns the kernels of the last source of `job` that was not this one. Empty if there was none.
    Result<std::vector<KernelResources>> noteCompile(const std::string& job, const Digest& source,
                                                     const std::vector<KernelResources>& kernels);

    /// The last sweep with this key, unless each of its variants is settled.
    Result<std::optional<Sweep>> unfinishedSweep(const Digest& key) const;
    Result<Sweep> addSweep(Sweep sweep);
    Result<Done> noteVariant(SweepId id, std::size_t place, const SweepVariant& variant);
    Result<std::optional<Sweep>> findSweep(SweepId id) const;
    /// The newest first, without their variants' kernels.
    Result<std::vector<Sweep>> sweeps() const;
    /// Its trials stay. Returns whether there was one.
    Result<bool> removeSweep(SweepId id);

private:
    Connection* database_;
};

} // namespace ks
