// The commands about one problem's leaderboard.
#include "app/cli/commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/placing.h"
#include "models/reports/placing_text.h"

namespace ks::cli {
namespace {

Exit whatIf(const Invocation& invocation) {
    const auto latency = invocation.option("--latency");
    const auto score = invocation.option("--score");
    const auto typed = WhatIf::parse(joined({latency.value_or(""), score.value_or("")}, " "));
    if (!typed || typed->latencyNs.has_value() != latency.has_value()) {
        return invocation.fail("give --latency with its unit, such as 24.1us, --score from 0 to 1, or both",
                               Exit::Usage);
    }
    const auto opened = invocation.open();
    const auto group = opened ? invocation.findGroup(*opened, invocation.operands) : opened.error();
    if (!group) {
        return group.error();
    }
    const Placing placing = placeIn(**group, typed->latencyNs, typed->solScore);
    if (!placing.rank && !placing.scoreRank) {
        return invocation.fail(rankLine(placing));
    }
    if (invocation.wantsJson()) {
        return invocation.print("", JsonObject()
                                        .add("group", (*group)->key())
                                        .add("rank", std::optional<std::int64_t>(placing.rank))
                                        .add("scoreRank", std::optional<std::int64_t>(placing.scoreRank))
                                        .add("atLeast", placing.atLeast())
                                        .add("ratioToLeader", placing.ratioToLeader())
                                        .add("scoreGap", placing.scoreGap())
                                        .text());
    }
    for (const auto& line :
         {joined({(*group)->title, (*group)->setupLabel}), "It would be " + rankLine(placing),
          gapLine(placing, RankBy::Latency), gapLine(placing, RankBy::Score), boardLine(**group)}) {
        if (!line.empty()) {
            invocation.print(line, "");
        }
    }
    return Exit::Done;
}

} // namespace

std::vector<Command> boardCommands() {
    return {
        {"refresh",
         "Fetch a SOL-ExecBench problem's bounds, newest entries and official ranking",
         runWithQt,
         {"PROBLEM", "Its whole name, or a group of it", 0, -1, true},
         Prints::Text,
         {{"--all", nullptr,
           "Every problem, one request at a time. Stop it with Ctrl+C; the next goes on from there"},
          {"--again", nullptr, "With --all: also the problems that were refreshed within the last day"},
          {"--from", "ADDRESS", "Of the leaderboard's API (default: the setting leaderboard-address)"},
          {"--timeout", "SECONDS", "How long the server may stay silent (default: 30)"}}},
        {"what-if",
         "Say where a latency or a score would stand in a group",
         whatIf,
         {"GROUP", groupHelp, 1, -1, true},
         Prints::Text,
         {{"--latency", "TIME", "With its unit, such as 24.1us"},
          {"--score", "SCORE", "A SOL score, from 0 to 1"}}},
    };
}

} // namespace ks::cli
