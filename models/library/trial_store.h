#pragma once

#include "models/library/library.h"

namespace ks {

class Connection;
struct AttachedLaunch;
struct Calibrations;
struct KernelSource;
struct ListedTrial;
struct TracedTrial;
struct Trial;
struct TrialSet;

/// What is given replaces what a trial has. An empty text takes the user's word back.
struct TrialWording {
    std::optional<std::string> name;
    std::optional<std::string> note;
    std::optional<std::string> operation; ///< To link it to.
    std::optional<std::string> commit;
    std::optional<std::string> gpu;
};

/// The user's own results, and the calibrations that they are scored with.
class TrialStore {
public:
    explicit TrialStore(Connection& database) : database_(&database) {}

    /// Reads only what has changed since `earlier`, and returns that very set if nothing has.
    Result<std::shared_ptr<const TrialSet>> list(const std::shared_ptr<const TrialSet>& earlier = {}) const;
    /// All of one trial. Null if there is none.
    Result<std::shared_ptr<const Trial>> find(TrialId id) const;
    /// The trial that these traces are, or would make grow.
    Result<std::optional<TrialId>> idOf(const TracedTrial& traced) const;
    Result<Calibrations> calibrations() const;

    /// Always as a new trial.
    Result<TrialId> add(const Trial& trial);
    /// For a watched folder, which must not bring back what the user has removed. Says what became of each.
    Result<std::vector<TrialArrival>> addWatched(std::span<const TracedTrial> trials);
    Result<Done> describe(TrialId id, const TrialWording& wording);
    /// To that operation, or with none to whichever fits.
    Result<Done> link(std::span<const std::shared_ptr<const ListedTrial>> trials,
                      const std::optional<std::string>& operation);
    /// What their files didn't say. A trial keeps a GPU that it has.
    Result<Done> supply(std::span<const TrialId> ids, const std::optional<std::string>& gpu,
                        const std::optional<std::string>& operation);
    /// In place of any launch that the case has.
    Result<Done> attach(TrialId id, const AttachedLaunch& launch);
    Result<Done> detach(TrialId id, const std::string& caseKey);
    /// In place of any source that it has.
    Result<Done> attach(TrialId id, const KernelSource& source);
    /// Makes one of a problem's versions their reference, or none.
    Result<Done> pin(std::optional<TrialId> id, std::span<const std::shared_ptr<const ListedTrial>> versions);
    Result<Done> remove(std::span<const TrialId> ids);
    Result<Done> calibrate(const std::string& gpu, double factor);

private:
    Connection* database_;
};

} // namespace ks
