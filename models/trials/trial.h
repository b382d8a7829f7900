#pragma once

#include "models/base/digest.h"
#include "models/base/plain_files.h"
#include "models/base/shared.h"
#include "models/base/status.h"
#include "models/trials/metrics.h"
#include "models/trials/parameters.h"
#include "models/trials/trial_head.h"

#include <memory>

namespace ks {

struct TimeQuantile {
    double share = 0; ///< From 0 to 1.
    double ns = 0;

    friend bool operator==(const TimeQuantile&, const TimeQuantile&) = default;
};

/// What a file says of samples that it doesn't list.
struct TimeSummary {
    std::optional<double> meanNs;
    std::optional<double> deviationNs;
    std::vector<TimeQuantile> quantiles;
    std::optional<std::int64_t> count;

    friend bool operator==(const TimeSummary&, const TimeSummary&) = default;
};

struct TrialDetail {
    std::string name;
    std::string text;

    friend auto operator<=>(const TrialDetail&, const TrialDetail&) = default;
};

/// What one of a profiler's rules has found.
struct Advice {
    enum class Kind : std::uint8_t { Information, Warning, Optimization, Error };

    std::string rule;
    std::string text;
    Kind kind = Kind::Information;
    std::optional<double> gainPercent; ///< The profiler's estimate.
    bool gainIsLocal = false;          ///< It is of one unit's efficiency, not of the kernel's time.

    friend bool operator==(const Advice&, const Advice&) = default;
};

/// What a profiler says of a launch in words.
struct LaunchRemarks {
    std::vector<TrialDetail> texts; ///< Counters whose values are no numbers.
    std::vector<Advice> advice;

    friend bool operator==(const LaunchRemarks&, const LaunchRemarks&) = default;
};

enum class Checking : std::uint8_t { Checked, Unchecked, Skipped };

struct TrialCase {
    std::optional<std::string> uuid;
    Parameters parameters;
    Status status = Status::Passed; ///< Any other says how it failed.
    Checking checking = Checking::Checked;
    std::optional<double> medianNs;
    std::vector<double> samplesNs; ///< Raw samples, or the time of each repeat.
    Shared<TimeSummary> summary;
    std::vector<Metric> metrics;
    Shared<LaunchRemarks> remarks;
    bool outputNotFinite = false;
    bool untimed = false; ///< Its tool says that it took no time of it.
    std::string log;
    std::optional<std::string> throttling;

    /// A case with neither a time above zero nor a throughput has failed, whatever its harness said, unless
    /// it is `untimed`.
    CaseOutcome outcome() const;
    bool passed() const { return outcome() == CaseOutcome::Passed; }
    /// What it is compared by: the median, or else the mean. A failed or skipped case has none.
    std::optional<double> timeNs() const;
    /// What it is compared by instead, if it has no time. Else null.
    const Metric* throughput() const;

    std::optional<double> valueOf(const Quantity& quantity) const;
    /// Without a value, it does nothing.
    void set(const Quantity& quantity, std::optional<double> value);
    /// Takes in the samples, failure, errors and log of another run of this case. The median stays for the
    /// caller to set, unless that run has no time.
    void addRepeat(const TrialCase& repeat);
    friend bool operator==(const TrialCase&, const TrialCase&) = default;
};

inline std::optional<double> timeOf(const TrialCase* item) {
    return item != nullptr ? item->timeNs() : std::nullopt;
}

/// A library stores each content once, however many trials have it.
using SourceFile = FolderFile;

/// The most that the sources of one trial may hold together.
inline constexpr std::size_t maxSourceBytes = std::size_t{8} << 20U;

/// What a kernel was built from.
struct KernelSource {
    std::vector<SourceFile> files;
    std::vector<std::string> compilerFlags;
};

/// A launch of a profile, which the user has said is one of another trial's cases.
struct AttachedLaunch {
    std::string caseKey;
    TrialId profile = 0;
    std::int64_t launch = 0;

    friend bool operator==(const AttachedLaunch&, const AttachedLaunch&) = default;
};

/// All that is known of one trial. Lists hold a ListedTrial instead.
struct Trial : TrialHead {
    std::optional<std::string> harnessVersion;
    std::vector<TrialDetail> libraries; ///< Versions, by the names that traces use: torch, triton, cuda.
    std::vector<std::string> compilerFlags;
    std::vector<SourceFile> sources;
    std::vector<TrialDetail> details; ///< Whatever else is known of the run, shown in this order.
    std::vector<TrialCase> cases;
    std::vector<AttachedLaunch> launches;

    /// Why it can't be kept.
    std::optional<std::string> fault() const;
    friend bool operator==(const Trial&, const Trial&) = default;
};

using TrialPtr = std::shared_ptr<const Trial>;

/// Where a trial's traces stand in a file of lines, so that those alone can be read again.
struct TraceLines {
    Digest key; ///< What its traces have in common. Its reruns have the same.
    std::int64_t first = 0;
    std::int64_t last = 0;                 ///< Where its last trace starts.
    std::optional<std::int64_t> nextAfter; ///< Where the file's next trace starts.
};

/// Libraries before schema 5 kept reruns and copied lines in one trial, and know it by one of these marks.
struct BlendedMarks {
    std::shared_ptr<const std::vector<Digest>> all; ///< One for each trace of this key in the file.
    std::size_t first = 0;                          ///< The places of this trial's first and last trace.
    std::size_t last = 0;
};

/// A trial as read from a file.
struct TracedTrial {
    Trial trial;
    /// A hash of its first trace, of its first two, and so on: they tell a file that grew from a new one. A
    /// format whose files don't grow gives just one.
    std::vector<Digest> marks;
    std::optional<TraceLines> lines;
    BlendedMarks blended;       ///< Without marks if the file has neither.
    bool evenIfRemoved = false; ///< The user wants it back.
    /// Where a tool's file sets several kernels side by side, what it calls this one.
    std::string rival;
};

} // namespace ks
