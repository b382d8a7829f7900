#include "runner/harness/activities.h"

#include <algorithm>

namespace ks::runner {

TracedCall callAmong(std::span<const Activity> activities) {
    std::optional<std::uint64_t> clearedFrom;
    for (const auto& activity : activities) {
        if (activity.endNs == 0 || activity.endNs < activity.startNs) {
            throw TracingError("CUPTI gave no times for " + activity.name);
        }
        if (activity.name == cacheClearingKernel) {
            clearedFrom = std::max(clearedFrom.value_or(0), activity.startNs);
        }
    }
    if (!clearedFrom) {
        throw TracingError("CUPTI recorded no kernels");
    }
    TracedCall call;
    std::uint64_t first = UINT64_MAX;
    std::uint64_t last = 0;
    for (const auto& activity : activities) {
        if (activity.endNs > *clearedFrom && !activity.name.starts_with(ownKernels)) {
            first = std::min(first, activity.startNs);
            last = std::max(last, activity.endNs);
            call.launches.push_back(activity.name);
        }
    }
    std::ranges::sort(call.launches);
    call.ns = call.launches.empty() ? 0 : static_cast<double>(last - first);
    return call;
}

} // namespace ks::runner
