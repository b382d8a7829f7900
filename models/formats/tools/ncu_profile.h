#pragma once

#include "models/formats/tools/tool_trials.h"

// What Nsight Compute's report and its CSV have in common.
namespace ks {

inline constexpr std::size_t maxCountersPerFile = 4'000'000;

/// One launch as a file gives it. Times are in ns, and sizes in bytes.
struct ProfiledLaunch {
    std::string process;
    std::string kernel; ///< With its signature, if the file has that.
    std::string grid;   ///< `64×64×1`, or empty.
    std::string block;
    std::vector<Metric> counters;
    LaunchRemarks remarks;
    std::optional<std::int64_t> invocations; ///< Where its counters are the means of so many.
};

/// Makes a trial of a report's launches.
class NcuProfile {
public:
    explicit NcuProfile(Reading& reading) : reading_(reading), trials_(reading) {}

    /// Returns false, and refuses the rest of the file, once that has maxCountersPerFile.
    bool add(ProfiledLaunch launch);
    /// Later launches are of another report.
    void endReport();
    bool finish() { return trials_.finish(); }

private:
    Reading& reading_;
    ToolTrials trials_;
    std::optional<TrialHead> head_;
    std::map<std::string, std::int64_t> calls_;
    std::size_t counters_ = 0;
};

} // namespace ks
