#pragma once

#include "models/base/problem.h"
#include "models/catalog/snapshot.h"

namespace ks {

/// Where figures that were never published would stand among a group's runs. No published rank moves.
struct Placing {
    const Group* group = nullptr; ///< Never null.
    std::optional<double> latencyNs;
    std::optional<double> solScore;
    /// Dense, as the group's own. Each needs its figure, and a #1 that has one too.
    std::optional<int> rank;
    std::optional<int> scoreRank;

    /// Entries that the library lacks may stand in between.
    bool atLeast() const { return group->partial; }
    /// This latency ÷ that of #1.
    std::optional<double> ratioToLeader() const;
    /// #1's score − this one.
    std::optional<double> scoreGap() const;
};

/// Rounded as the leaderboard publishes it: to whole nanoseconds, or a score to six places.
double asPublished(double figure, RankBy basis);

Placing placeIn(const Group& group, std::optional<double> latencyNs, std::optional<double> solScore);

/// A latency with its unit, a SOL score or both, as people type them: `24.1 us`, `0.61`, `24.1us 0.61`.
struct WhatIf {
    std::optional<double> latencyNs;
    std::optional<double> solScore;

    /// Or what is wrong with the text.
    static Result<WhatIf, std::string> parse(std::string_view text);
};

} // namespace ks
