#pragma once

#include "runner/harness/device.h"
#include "runner/protocol/events.h"
#include "runner/protocol/job_problem.h"

#include <filesystem>

namespace ks::runner {

struct CaseOrder {
    std::filesystem::path built; ///< The folder with the problem and the two plug-ins.
    std::int64_t number = 0;
    DeviceInfo device;
    Measuring measuring;
    /// Without one, the kernel is only called once, for a profiler or a sanitizer to watch.
    std::optional<Timer> timer;
};

std::filesystem::path libraryOf(const std::filesystem::path& built, const char* source);

/// Checks one case and times it, in this process. Ends with a CaseResult, or a Verdict on the whole job,
/// which is ToolMissing if CUPTI can't time it.
void measureCase(const JobProblem& problem, const CaseOrder& order, Platform& platform,
                 const EventSink& emit);

} // namespace ks::runner
