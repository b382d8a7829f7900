#pragma once

#include "runner/jobs/target.h"
#include "runner/protocol/results.h"
#include "runner/system/files.h"
#include "runner/system/process.h"

namespace ks::runner {

struct Errand {
    /// As for scriptFor(). If `seeksNative`, the condition `findNative` sets $program to the native harness.
    std::string work;
    std::chrono::seconds timeLimit{};
    std::function<bool()> stopped;
    std::function<void(Channel, std::string_view)> onLine;
    std::function<void(std::string_view)> onMarker; ///< The text after markerStart.
    bool bringsProfile = false;                     ///< Its output may then be far larger.
    bool seeksNative = false;
};

/// Runs it on the target. Returns the work's exit status, or why the work didn't come to its own end.
Result<int, Verdict> runOn(const Target& target, const std::vector<JobFile>& files, const Errand& errand);

/// Says that the target lacks this harness, and how to get it. `unfit` is why ours doesn't start there.
std::string missingHarness(const Target& target, HarnessKind kind, std::string_view unfit);

/// What a target has to run jobs with.
struct Survey {
    DeviceList gpus;
    bool reached = false;
    bool hasNative = false;
    bool hasSolExecBench = false;
    std::string unfit; ///< For missingHarness().

    bool has(HarnessKind kind) const { return kind == HarnessKind::Native ? hasNative : hasSolExecBench; }
};

Survey survey(const Target& target, const std::function<bool()>& stopped);

} // namespace ks::runner
