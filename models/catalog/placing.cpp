#include "models/catalog/placing.h"

#include "models/base/text.h"
#include "models/notes/notebook.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::optional<int> rankOf(const Group& group, std::optional<double> figure, RankBy basis) {
    const Run* leader = group.leaderBy(basis);
    if (!figure || leader == nullptr || (basis == RankBy::Latency && !leader->latencyNs())) {
        return std::nullopt;
    }
    const double mine = asPublished(*figure, basis);
    int rank = 1;
    for (const Run* run : group.runs) {
        const auto theirs = run->rankBy(basis);
        if (theirs && (basis == RankBy::Score ? run->record->solScore > mine
                                              : std::round(run->latencyNs().value_or(mine)) < mine)) {
            rank = std::max(rank, *theirs + 1);
        }
    }
    return rank;
}

} // namespace

double asPublished(double figure, RankBy basis) {
    return basis == RankBy::Score ? std::round(figure * 1e6) / 1e6 : std::round(figure);
}

std::optional<double> Placing::ratioToLeader() const {
    return rank ? std::optional(*latencyNs / *group->leader->latencyNs()) : std::nullopt;
}

std::optional<double> Placing::scoreGap() const {
    return scoreRank ? std::optional(*group->scoreLeader->record->solScore - *solScore) : std::nullopt;
}

Placing placeIn(const Group& group, std::optional<double> latencyNs, std::optional<double> solScore) {
    return {&group, latencyNs, solScore, rankOf(group, latencyNs, RankBy::Latency),
            rankOf(group, solScore, RankBy::Score)};
}

Result<WhatIf, std::string> WhatIf::parse(std::string_view text) {
    std::vector<std::string> figures;
    const auto plain = replaced(replaced(lowered(text), noBreakSpace, " "), ", ", " ");
    for (const auto word : split(plain, " ")) {
        if (nanosecondExponent(word) && !figures.empty()) {
            figures.back() += word;
        } else if (!word.empty()) {
            figures.emplace_back(word);
        }
    }
    WhatIf typed;
    bool understood = !figures.empty();
    for (const auto& figure : figures) {
        const auto time = parseMeasuredTime(figure);
        const auto score = parseNumber(figure);
        if (time && !typed.latencyNs) {
            typed.latencyNs = static_cast<double>(*time);
        } else if (score >= 0.0 && score <= 1.0 && !typed.solScore) {
            typed.solScore = score;
        } else {
            understood = false;
        }
    }
    if (!understood) {
        return std::string(
            "give a latency with its unit, a SOL score from 0 to 1, or both, as in 24.1 us 0.61");
    }
    return typed;
}

} // namespace ks
