#include "models/analysis/openings.h"

#include "models/analysis/standings.h"

#include <algorithm>
#include <limits>
#include <set>

namespace ks {
namespace {

const Run* challengerOf(const Group& group) {
    const auto found = std::ranges::find_if(group.runs, [&](const Run* run) {
        return run->rank && run->author != nullptr && run->author != group.leader->author;
    });
    // An unknown author may be the challenger, so such a leader has no margin.
    return found != group.runs.end() && group.leader->author != nullptr ? *found : nullptr;
}

} // namespace

std::optional<double> marginPercent(const Group& group) {
    const Run* challenger = challengerOf(group);
    return challenger != nullptr ? gapPercent(*challenger, *group.leader, RankBy::Latency) : std::nullopt;
}

std::vector<Opening> openingsOf(std::span<const Group* const> groups) {
    std::vector<std::pair<double, const Group*>> order;
    for (const Group* group : groups) {
        if (group->leader != nullptr) {
            order.emplace_back(marginPercent(*group).value_or(std::numeric_limits<double>::infinity()),
                               group);
        }
    }
    std::ranges::sort(order);
    std::vector<Opening> openings;
    for (const auto& [margin, group] : order) {
        std::set<const Author*> authors;
        for (const Run* run : group->runs) {
            if (run->rank) {
                authors.insert(run->author);
            }
        }
        authors.erase(nullptr);
        openings.push_back(
            {group->leader, challengerOf(*group), std::max(1, static_cast<int>(authors.size()))});
    }
    return openings;
}

} // namespace ks
