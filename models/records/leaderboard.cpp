#include "models/records/leaderboard.h"

#include "models/records/gpu_names.h"
#include "models/records/text.h"

#include <algorithm>

namespace ks {

bool BoardProblem::holdsOn(std::string_view gpu) const {
    return std::ranges::any_of(gpuTypes, [&](const std::string& type) { return isProduct(gpu, type); });
}

std::optional<std::string> BoardEntry::omission() const {
    if (disqualified) {
        return "disqualified";
    }
    if (status != "COMPLETED") {
        return replaced(lowered(status), "_", " ");
    }
    if (!correct) {
        return "incorrect";
    }
    return latencyMs && gpu && observedAt ? std::nullopt : std::optional<std::string>("unmeasured");
}

} // namespace ks
