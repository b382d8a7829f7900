#pragma once

#include "models/catalog/snapshot.h"
#include "models/hardware/distance.h"
#include "models/hardware/gpu_identity.h"

#include <map>

namespace ks {

struct Notebook;

/// The ranked runs that are faster than an estimate allows. Each is null if there is none.
struct Refutation {
    const Run* ofBytes = nullptr;
    const Run* ofFlops = nullptr; ///< Only the FLOPs are withheld for this one.
};

/// An operation's estimates, tried against its ranked runs. One run that beats them shows that a kernel need
/// not do all that they count, or that its GPU is not what it is called.
struct Estimates {
    WorkModel model;
    std::map<GpuId, Refutation> tried; ///< For each GPU that has ranked runs.

    /// It holds for all cases. A GPU without runs of its own goes by the others.
    Refutation on(const std::string& gpu) const;
};

/// One case on one GPU.
struct CaseOnGpu {
    Axes axes;
    std::string gpu;
    std::optional<double> timeNs;
    std::optional<double> boundNs;
    std::string dtype; ///< Where the operation leaves it to its cases.
};

/// Sets times against the hardware, with the user's own peaks and formulas. It remembers what it has worked
/// out, so it belongs to one thread. The snapshot and the notebook must outlive it.
class Limits {
public:
    Limits(const Snapshot& snapshot, const Notebook& notebook) : snapshot_(snapshot), notebook_(notebook) {}

    const Snapshot& snapshot() const { return snapshot_; }
    /// Null if they are not known.
    const std::shared_ptr<const GpuPeaks>& peaksOf(const std::string& gpu);
    /// Without a definition, those of the problem's folder, or else only the user's formulas.
    const Estimates& estimatesOf(const std::string& operation, const Operation* definition);

    Distance ofCase(const Estimates& estimates, const CaseOnGpu& item);
    /// For work that a tool has stated or measured. It has yet to be judged.
    Distance ofWork(const Work& work, const std::string& gpu);
    /// For a suite, of the same mean as its source takes of the times.
    Distance ofRun(const Run& run);
    /// For a time of the group's workload, on its GPU unless another is given.
    Distance ofTime(const Group& group, std::optional<double> timeNs,
                    const std::optional<std::string>& gpu = {});

private:
    /// These have yet to be judged.
    Distance estimate(const WorkModel& model, const Refutation& refutation, const CaseOnGpu& item);
    std::vector<Distance> estimateCases(const WorkModel& model, const Refutation& refutation,
                                        const Group& group, const std::string& gpu);
    void tryAgainstRuns(Estimates& estimates, const std::string& operation, const Operation* definition);

    const Snapshot& snapshot_;
    const Notebook& notebook_;
    std::map<std::string, std::shared_ptr<const GpuPeaks>> peaks_;
    std::map<std::pair<const Operation*, std::string>, Estimates> estimates_;
};

} // namespace ks
