#pragma once

#include "runner/harness/device.h"
#include "runner/protocol/events.h"

#include <filesystem>

namespace ks::runner {

struct HarnessOrder {
    std::filesystem::path folder;
    std::string cases; ///< As parseCaseNumbers() reads them.
    std::int64_t device = 0;
    Measuring measuring;
    std::optional<Timer> timer;          ///< Without one, CUPTI if it works, and else events.
    std::vector<std::string> defines;    ///< `NAME=VALUE`, for the kernel.
    std::filesystem::path keptIn;        ///< A new folder for what is built, which then has line information.
    std::optional<std::string> pciBusId; ///< Only for the process of one case.
};

/// Compiles a job folder, and measures each case in a new process of this program.
Verdict runFolder(const HarnessOrder& order, Platform& platform, const EventSink& emit);

/// What that process does. Its folder is the one that runFolder() built. Without a timer it only calls
/// the kernel once.
void runBuiltCase(const HarnessOrder& order, Platform& platform, const EventSink& emit);

} // namespace ks::runner
