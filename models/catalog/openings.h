#pragma once

#include "models/catalog/snapshot.h"

namespace ks {

/// A group's record, with what tells whether it can be beaten.
struct Opening {
    const Run* leader = nullptr;
    const Run* challenger = nullptr; ///< The best run of any other author.
    std::optional<double> marginPercent;
    int entrants = 0; ///< The authors known to rank.
};

/// How far the best other author is behind #1. Empty unless the group is contested.
std::optional<double> marginPercent(const Group& group, RankBy basis);

/// The authors known to rank in a group that has a #1.
int entrantsOf(const Group& group);

/// Of the groups that have a #1: the narrowest margin first, then the uncontested.
std::vector<Opening> openingsOf(std::span<const Group* const> groups, RankBy basis);

} // namespace ks
