// The commands about one problem's leaderboard.
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "models/analysis/names.h"
#include "models/analysis/placing.h"
#include "models/online/board_refresh.h"
#include "models/records/text.h"
#include "models/search/group_name.h"

#include <set>

namespace ks::cli {
namespace {

/// The words as a problem's name, unless they select the groups of just one.
std::string problemNamed(const Opened& opened, const std::string& words) {
    if (const auto* known = opened.snapshot->operationNamed(words)) {
        return known->name;
    }
    std::set<std::string> problems;
    if (const auto groups = findGroups(words, opened.scope())) {
        for (const Group* group : *groups) {
            if (group->record().source == solExecBench && group->record().benchmark) {
                problems.insert(*group->record().benchmark);
            }
        }
    }
    return problems.size() == 1 ? *problems.begin() : words;
}

Exit refreshEvery(const Invocation& invocation, const BoardServer& server) {
    const auto result = [&] {
        Progress progress(invocation.terminal, "Refreshing");
        return refreshAll(invocation.library, server,
                          invocation.has("--again") ? std::chrono::hours() : refreshLasts,
                          progress.monitor());
    }();
    const Exit exit = invocation.report(result.report.problems);
    invocation.print(joined({result.summary(), result.refreshed > 0 ? result.report.summary() : ""}),
                     importJson(result.report)
                         .add("refreshed", result.refreshed)
                         .add("recent", result.recent)
                         .add("left", result.left)
                         .text());
    return exit;
}

Exit refresh(const Invocation& invocation) {
    const auto patience = parseNumber(invocation.option("--timeout").value_or("30"));
    if (!patience || *patience <= 0 || *patience > 86'400) {
        return invocation.fail("--timeout takes seconds, above 0 and up to a day", Exit::Usage);
    }
    if (invocation.has("--all") != invocation.operands.empty()) {
        return invocation.fail("give either a PROBLEM or --all", Exit::Usage);
    }
    const auto opened = invocation.open();
    if (!opened) {
        return opened.error();
    }
    const BoardServer server{invocation.option("--from").value_or(
                                 opened->notebook.setting(Setting::LeaderboardAddress).value_or("")),
                             std::chrono::milliseconds(static_cast<std::int64_t>(*patience * 1000))};
    if (invocation.has("--all")) {
        return refreshEvery(invocation, server);
    }
    const auto problem = problemNamed(*opened, joined(invocation.operands, " "));
    const auto download = BoardClient(server, {}).download(WantedBoard::in(*opened->snapshot, problem));
    auto library = download ? Library::open(invocation.library) : download.error().problem;
    auto report =
        library ? library->import({&download->input, 1}) : ImportReport{.problems = {library.error()}};
    if (download) {
        report.problems.insert(report.problems.begin(), download->problems.begin(), download->problems.end());
    }
    const Exit exit = invocation.report(report.problems);
    if (library || invocation.wantsJson()) {
        invocation.print(problem + ": " + report.summary(),
                         importJson(report).add("problem", problem).text());
    }
    return exit;
}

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
         refresh,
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
