#include "models/catalog/records/leaderboard.h"

#include "models/base/text.h"
#include "models/hardware/gpu_identity.h"

#include <algorithm>
#include <cmath>

namespace ks {

bool BoardProblem::holdsOn(std::string_view gpu) const {
    return std::ranges::any_of(gpuTypes, [&](const std::string& type) { return isSameGpu(gpu, type); });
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

bool BoardEntry::failed() const {
    return status == "FAILED" || (status == "COMPLETED" && !correct);
}

bool OfficialRow::hasFigures(double score, double nanoseconds) const {
    // Half of a score's fourth decimal, and of a millisecond's.
    return std::abs(score - solScore) <= 0.51e-4 && std::abs(nanoseconds - latencyNs) <= 51;
}

bool OfficialRanking::whole() const {
    std::int64_t place = 0;
    return !rows.empty() &&
           std::ranges::all_of(rows, [&](const OfficialRow& row) { return row.rank <= ++place; });
}

void Leaderboard::append(const Leaderboard& more) {
    const auto add = [](auto& mine, const auto& theirs) {
        mine.insert(mine.end(), theirs.begin(), theirs.end());
    };
    add(problems, more.problems);
    add(entries, more.entries);
    add(totals, more.totals);
    add(counts, more.counts);
    add(rankings, more.rankings);
    add(definitions, more.definitions);
}

} // namespace ks
