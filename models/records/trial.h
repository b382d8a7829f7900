#pragma once

#include "models/records/records.h"

#include <map>
#include <memory>

// The user's own results. They are kept apart from published runs, and never change a rank.
namespace ks {

/// Never used twice in one library.
using TrialId = std::int64_t;

/// The leaderboard's harness, and its timer.
inline constexpr std::string_view officialHarness = "sol-execbench";
inline constexpr std::string_view officialTimer = "cupti";

struct TrialDetail {
    std::string name;
    std::string text;

    friend auto operator<=>(const TrialDetail&, const TrialDetail&) = default;
};

struct TrialCase {
    std::optional<std::string> uuid;
    Axes axes;                       ///< Spelled as the harness spells them.
    Status status = Status::Passed;  ///< The harness's verdict.
    std::optional<double> latencyNs; ///< The median.
    std::vector<double> samplesNs;   ///< Raw samples, or the time of each repeat.
    std::optional<double> referenceNs;
    std::optional<double> maxAbsoluteError;
    std::optional<double> maxRelativeError;
    bool outputNotFinite = false;
    std::string log;
    std::optional<std::int64_t> smClockMHz;
    std::optional<std::string> throttling;

    bool passed() const { return status == Status::Passed && latencyNs > 0.0; }
};

struct Trial {
    std::string operation; ///< The definition's name, which links it to published records.
    std::string solution;
    std::optional<std::string> gpu;
    std::optional<Instant> observedAt;
    /// Traces name none of these three.
    std::optional<std::string> harness;
    std::optional<std::string> harnessVersion;
    std::optional<std::string> timer;
    std::vector<TrialDetail> libraries; ///< Versions, by the names that traces use: torch, triton, cuda.
    std::vector<TrialDetail> details;   ///< Whatever else is known of the run, shown in this order.
    std::vector<TrialCase> cases;
    std::optional<std::string> file; ///< The trace file or the job's folder.

    std::optional<std::string> name; ///< The user's.
    std::string note;

    // The library's to set.
    TrialId id = 0;
    Instant addedAt;

    const std::string& title() const { return name ? *name : solution; }
    const Instant& date() const { return observedAt ? *observedAt : addedAt; }
    /// Why it can't be kept.
    std::optional<std::string> fault() const;
};

using TrialPtr = std::shared_ptr<const Trial>;

/// A trial as read from a file.
struct TracedTrial {
    Trial trial;
    /// A hash of its first trace, of its first two, and so on: they tell a file that grew from a new one.
    std::vector<Digest> marks;
};

/// A library's trials at one moment. A later set shares the trials that didn't change.
struct TrialSet {
    std::int64_t revision = 0;
    std::vector<TrialPtr> trials;               ///< By id.
    std::map<std::string, double> calibrations; ///< By gpuKey(); only those other than 1.

    TrialPtr find(TrialId id) const;
    double calibrationOf(const std::optional<std::string>& gpu) const;
};

using TrialSetPtr = std::shared_ptr<const TrialSet>;

inline constexpr double leastCalibration = 0.01;
inline constexpr double greatestCalibration = 100;
inline constexpr std::size_t maxTrialNameLength = 200;

constexpr bool isCalibration(double factor) {
    return factor >= leastCalibration && factor <= greatestCalibration;
}

/// Whether each word is in its name, solution, operation, GPU or note, in any letter case.
bool matchesWords(const Trial& trial, std::string_view words);

/// Letters, digits and `_ . -`
bool isAxisName(std::string_view name);
/// Of values that are not empty; `share` is from 0 to 1.
double quantile(std::vector<double> values, double share);

} // namespace ks
