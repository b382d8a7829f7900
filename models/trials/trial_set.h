#pragma once

#include "models/hardware/gpu_identity.h"
#include "models/trials/parameters.h"
#include "models/trials/trial_head.h"

#include <map>
#include <memory>

namespace ks {

struct Trial;
struct TrialCase;

struct ListedCase {
    double timeNs = 0; ///< 0 where it has none.
    CaseOutcome outcome = CaseOutcome::Failed;
    std::uint16_t samples = 0; ///< 0 unless its noise is known, which takes two.
    /// Of the logarithm of its time: the standard error, times the root of `samples`.
    float noise = 0;
    std::uint32_t uuidHash = 0; ///< Tells cases of the same parameters apart. 0 without a uuid.
    float throughput = 0;       ///< Only where it has no time, in its trial's unit.

    bool measured() const { return timeNs > 0 || throughput > 0; }
    static ListedCase of(const TrialCase& item);
};

/// As much of a trial as listing, scoring and ranking it need. Automated search writes trials by the ten
/// thousand, so samples, metrics, logs and sources stay on disk until one is shown.
struct ListedTrial : TrialHead {
    PackedParameters parameters;
    std::vector<ListedCase> cases;
    SharedText throughputUnit; ///< Of the cases that have only a throughput.

    static ListedTrial of(const Trial& trial);
};

using ListedTrialPtr = std::shared_ptr<const ListedTrial>;

inline constexpr double leastCalibration = 0.01;
inline constexpr double greatestCalibration = 100;

constexpr bool isCalibration(double factor) {
    return factor >= leastCalibration && factor <= greatestCalibration;
}

/// What the user's times on each GPU are multiplied by before they are scored.
struct Calibrations {
    std::map<GpuId, double> factors; ///< Only those other than 1.

    double of(const GpuId& gpu) const;
    friend bool operator==(const Calibrations&, const Calibrations&) = default;
};

/// A library's trials at one moment. A later set shares the trials that didn't change.
struct TrialSet {
    std::int64_t revision = 0;
    std::vector<ListedTrialPtr> trials; ///< By id.
    Calibrations calibrations;

    ListedTrialPtr find(TrialId id) const;
};

using TrialSetPtr = std::shared_ptr<const TrialSet>;

} // namespace ks
