#include "models/trials/tools.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {

std::string kernelBenchOperationAt(std::int64_t level) {
    return fmt::format("{} level {}", kernelBenchOperation, level);
}

std::optional<std::int64_t> kernelBenchLevelIn(std::string_view name) {
    auto rest = lowered(name);
    for (const char* word : {"kernelbench", "level", "l", " ", "_", "-"}) {
        rest = replaced(rest, word, "");
    }
    return rest.size() == 1 ? parseInteger(rest) : std::nullopt;
}

std::optional<std::int64_t> kernelBenchLevelOf(const TrialHead& trial) {
    return trial.harness == tools::kernelBench ? kernelBenchLevelIn(trial.statedOperation()) : std::nullopt;
}

bool mayBeOnLeaderboard(const TrialHead& trial) {
    const auto tool = trial.harness.value_or("");
    return trial.chosenOperation
               ? tool != tools::kernelBench
               : tool != tools::gpuMode && tool != tools::kernelBench && tool != tools::liger &&
                     std::ranges::count(tools::unpublished, tool) == 0;
}

bool inSameLine(const TrialHead& a, const TrialHead& b) {
    const bool hasRivals = a.harness == tools::table || a.harness == tools::liger ||
                           a.harness == tools::kernelBench || a.sweep || b.sweep;
    return withSameTimer(a, b) && (!hasRivals || lowered(a.solution) == lowered(b.solution));
}

} // namespace ks
