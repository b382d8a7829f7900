#include "models/catalog/openings.h"

#include "models/catalog/standings.h"

#include <algorithm>
#include <limits>
#include <set>

namespace ks {
namespace {

const Run* challengerOf(const Group& group, RankBy basis) {
    const Run* leader = group.leaderBy(basis);
    // An unknown author may be the challenger, so such a leader has no margin.
    if (leader == nullptr || leader->author == nullptr) {
        return nullptr;
    }
    const Run* best = nullptr;
    for (const Run* run : group.runs) {
        if (run->rankBy(basis) && run->author != nullptr && run->author != leader->author &&
            (best == nullptr || run->rankBy(basis) < best->rankBy(basis))) {
            best = run;
        }
    }
    return best;
}

} // namespace

std::optional<double> marginPercent(const Group& group, RankBy basis) {
    const Run* challenger = challengerOf(group, basis);
    return challenger != nullptr ? gapPercent(*challenger, *group.leaderBy(basis), basis) : std::nullopt;
}

int entrantsOf(const Group& group) {
    std::set<const Author*> authors;
    for (const Run* run : group.runs) {
        if (run->rank) {
            authors.insert(run->author);
        }
    }
    authors.erase(nullptr);
    return std::max(1, static_cast<int>(authors.size()));
}

std::vector<Opening> openingsOf(std::span<const Group* const> groups, RankBy basis) {
    std::vector<std::pair<double, const Group*>> order;
    for (const Group* group : groups) {
        if (group->leaderBy(basis) != nullptr) {
            order.emplace_back(marginPercent(*group, basis).value_or(std::numeric_limits<double>::infinity()),
                               group);
        }
    }
    std::ranges::sort(order);
    std::vector<Opening> openings;
    openings.reserve(order.size());
    for (const auto& [margin, group] : order) {
        openings.push_back({group->leaderBy(basis), challengerOf(*group, basis), marginPercent(*group, basis),
                            entrantsOf(*group)});
    }
    return openings;
}

} // namespace ks
