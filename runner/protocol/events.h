#pragma once

#include "models/base/problem.h"
#include "runner/protocol/results.h"

#include <functional>
#include <map>

namespace ks {
class JsonObject;
}

// What the harness says: one JSON object to a line. A reader skips events and fields that it doesn't know.
namespace ks::runner {

/// Raised only for a change that would mislead an older reader.
inline constexpr std::int64_t protocolVersion = 1;

struct Started {
    std::string harness;
    std::optional<std::string> version;
    std::string timer;
    std::optional<std::string> compiler;
    std::map<std::string, std::string> libraries; ///< Versions by name, as sol-execbench gives them.
    std::optional<std::string> timerNote;         ///< Why the timer is not CUPTI, unless the user chose it.
};

/// What the compiler made of the user's kernels.
struct KernelList {
    std::vector<KernelResources> kernels;
};

/// A line that a compiler or a kernel printed.
struct LogLine {
    std::string text;
};

enum class Phase { Compiling, Preparing, Reference, Checking, Timing, Inspecting };

inline constexpr std::array<std::string_view, 6> phaseNames{"compiling", "preparing", "reference",
                                                            "checking",  "timing",    "inspecting"};

constexpr std::string_view nameOf(Phase phase) {
    return phaseNames[static_cast<std::size_t>(phase)];
}

/// For a message that says when something happened.
constexpr std::string_view activityOf(Phase phase) {
    constexpr std::array activities{"while compiling",
                                    "while starting",
                                    "in the reference",
                                    "in the kernel",
                                    "while the kernel was timed",
                                    "under a tool"};
    return activities[static_cast<std::size_t>(phase)];
}

struct Progress {
    Phase phase = Phase::Compiling;
    std::optional<std::int64_t> caseNumber;
};

/// DeviceInfo is the GPU that the job runs on; Started comes again if the timer changes; Verdict comes last.
using Event =
    std::variant<Started, DeviceList, DeviceInfo, Progress, LogLine, KernelList, CaseResult, Verdict>;
using EventSink = std::function<void(const Event&)>;

/// Without its newline.
std::string eventLine(const Event& event);
/// Empty for a line that is no event, or an event of a later release; an error for one that can't be trusted.
Result<std::optional<Event>, std::string> parseEvent(std::string_view line);

JsonObject objectOf(const DeviceInfo& device);
JsonObject objectOf(const DeviceList& list);
JsonObject objectOf(const CaseResult& result);
std::vector<JsonObject> objectsOf(const std::vector<KernelResources>& kernels);

/// Passes on the start of a long output, and then says once that the rest is left out.
class LogLimiter {
public:
    explicit LogLimiter(std::size_t bytes) : left_(bytes) {}
    std::optional<LogLine> pass(std::string_view line);

private:
    std::size_t left_;
};

} // namespace ks::runner
