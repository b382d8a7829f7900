#pragma once

#include "models/analysis/snapshot.h"
#include "models/records/problem.h"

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

Placing placeIn(const Group& group, std::optional<double> latencyNs, std::optional<double> solScore);

/// A latency with its unit, a SOL score or both, as people type them: `24.1 us`, `0.61`, `24.1us 0.61`.
struct WhatIf {
    std::optional<double> latencyNs;
    std::optional<double> solScore;

    /// Or what is wrong with the text.
    static Result<WhatIf, std::string> parse(std::string_view text);
};

/// "3rd", or in a partial group "3rd or lower" and "1st of those known".
std::string placeText(const Placing& placing, int rank);
/// "only 2 entries are known", or "against 12 entries".
std::string fieldLine(const Placing& placing);
/// "3rd or lower by latency and 4th or lower by SOL score; only 2 entries are known", or why there is no
/// rank.
std::string rankLine(const Placing& placing);
/// "1.21× slower than #1 by latency (Geometric, 23.5 µs): 5.05 µs behind". Empty without that rank.
std::string gapLine(const Placing& placing, RankBy basis);
/// What the leaderboard's replies have brought: "50 of the problem's 251 submissions obtained · not ranked: 1
/// incorrect", or the official ranking's date. Empty without replies.
std::string boardLine(const Group& group);

} // namespace ks
