#include "models/reports/placing_text.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::string rankingText(const OfficialRanking& ranking) {
    const auto date = ranking.obtainedAt.date();
    if (ranking.rows.empty()) {
        return fmt::format("On {} the leaderboard listed no entries on stack {}", date, ranking.stack);
    }
    return fmt::format("Official ranking of {}, with {} {}{}", date, groupedDigits(std::ssize(ranking.rows)),
                       ranking.rows.size() == 1 ? "entry" : "entries",
                       ranking.stackAssumed
                           ? fmt::format(" (the reply names no stack, so {} is assumed)", ranking.stack)
                           : "");
}

std::string entriesText(const Board& board) {
    if (board.entries == 0) {
        return board.count != nullptr ? "The problem has " + counted(board.count->submissions, "submission")
                                      : "";
    }
    const auto most = std::max({board.entries, board.count != nullptr ? board.count->submissions : 0,
                                board.total != nullptr ? board.total->entries : 0});
    const auto obtained = groupedDigits(board.entries);
    return board.count != nullptr
               ? fmt::format("{} of the problem's {} obtained", obtained, counted(most, "submission"))
           : most > board.entries
               ? fmt::format("{} of at least {} obtained", obtained, counted(most, "submission"))
               : counted(board.entries, "submission") + " obtained";
}

} // namespace

std::string placeText(const Placing& placing, int rank) {
    if (!placing.atLeast()) {
        return ordinal(rank);
    }
    return rank == 1 ? "1st of those known" : ordinal(rank) + " or lower";
}

std::string fieldLine(const Placing& placing) {
    const int count = placing.group->ranked;
    const auto entries = groupedDigits(count) + (count == 1 ? " entry" : " entries");
    if (placing.atLeast()) {
        return fmt::format("only {} {} known", entries, count == 1 ? "is" : "are");
    }
    const auto unlisted = std::ranges::count_if(placing.group->runs, [](const Run* run) {
        return run->rank && run->group->ranking != nullptr && run->official == nullptr;
    });
    return "against " + entries +
           (unlisted > 0 ? fmt::format(", {} of them not in the official ranking", unlisted) : "");
}

std::string rankLine(const Placing& placing) {
    const Group& group = *placing.group;
    if (!placing.rank && !placing.scoreRank) {
        return group.leaderMissing       ? missingLeaderText(group)
               : group.leader == nullptr ? "No run of this group ranks."
               : placing.latencyNs       ? "This group is not ranked by a time."
                                         : "No run of this group has a SOL score.";
    }
    const auto place = [&](std::optional<int> rank, std::string_view basis) {
        return rank ? fmt::format("{} by {}", placeText(placing, *rank), basis) : "";
    };
    const auto places =
        placing.rank == placing.scoreRank
            ? place(placing.rank, "latency and by SOL score")
            : joined({place(placing.rank, "latency"), place(placing.scoreRank, "SOL score")}, " and ");
    return places + (placing.atLeast() ? "; " : ", ") + fieldLine(placing);
}

std::string gapLine(const Placing& placing, RankBy basis) {
    if (!(basis == RankBy::Score ? placing.scoreRank : placing.rank)) {
        return "";
    }
    const Run& leader = *placing.group->leaderBy(basis);
    if (basis == RankBy::Score) {
        const double theirs = *leader.record->solScore;
        const double gap = theirs - asPublished(*placing.solScore, basis);
        const auto size =
            std::abs(gap) < 1e-4 ? fmt::format("{:.6f}", std::abs(gap)) : formatScore(std::abs(gap));
        return fmt::format("{} {} by SOL score ({}, {})",
                           gap == 0 ? "Level with" : size + (gap > 0 ? " below" : " above"),
                           leaderTitle(*placing.group), authorName(leader), formatScore(theirs));
    }
    const double theirs = *leader.latencyNs();
    const double gap = *placing.latencyNs - theirs;
    const auto whom = fmt::format("{} by latency ({}, {})", leaderTitle(*placing.group), authorName(leader),
                                  formatDuration(theirs));
    if (asPublished(*placing.latencyNs, basis) == std::round(theirs)) {
        return "Level with " + whom;
    }
    return fmt::format("{} than {}: {} {}", formatPace(*placing.ratioToLeader()), whom,
                       formatDuration(std::abs(gap)), gap > 0 ? "behind" : "ahead");
}

std::string boardLine(const Group& group) {
    const Board* board = group.board;
    if (board == nullptr) {
        return "";
    }
    std::vector<std::string> omitted;
    omitted.reserve(board->omitted.size());
    for (const auto& [reason, count] : board->omitted) {
        omitted.push_back(fmt::format("{} {}", groupedDigits(count), reason));
    }
    return joined({group.ranking != nullptr ? rankingText(*group.ranking) : entriesText(*board),
                   omitted.empty() ? "" : "not ranked: " + joined(omitted, ", ")});
}

} // namespace ks
