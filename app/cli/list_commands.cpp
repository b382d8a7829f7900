// The commands that answer questions about many runs.
#include "app/cli/commands.h"
#include "models/base/text.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/reports/sheets/standings_sheets.h"
#include "models/search/group_name.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::cli {
namespace {

template <class Make>
Exit printMatches(const Invocation& invocation, Make make) {
    const auto opened = invocation.open();
    const auto matches = opened ? invocation.select(*opened, invocation.operands) : opened.error();
    if (!matches) {
        return matches.error();
    }
    Outcome<Sheet> sheet = make(*opened, *matches);
    if (!sheet) {
        return sheet.error();
    }
    if (matches->runs.empty()) {
        sheet->emptyText = matches->filtered ? "No run matches." : "The library has no runs.";
    }
    return invocation.print(std::move(*sheet));
}

Exit listGroups(const Invocation& invocation) {
    return printMatches(invocation,
                        [](const Opened&, const Matches& matches) { return groupsSheet(matches.groups); });
}

Exit listRuns(const Invocation& invocation) {
    return printMatches(
        invocation, [](const Opened&, const Matches& matches) { return runsSheet("Runs", matches.runs); });
}

Exit listOpenings(const Invocation& invocation) {
    return printMatches(invocation, [&](const Opened&, const Matches& matches) {
        return openingsSheet(matches.groups, invocation.rankBy(), currentTime());
    });
}

Outcome<Entrant> entrantNamed(const Invocation& invocation, const Opened& opened, const Matches& matches,
                              const std::optional<std::string>& name) {
    if (name) {
        const auto author = findAuthor(*opened.snapshot, *name, matches.runs);
        return author ? Outcome<Entrant>(Entrant{{*author}}) : invocation.fail(author.error());
    }
    auto me = findMe(*opened.snapshot, opened.notebook);
    if (me.empty()) {
        return invocation.fail("no author of this library is \"me\". Give --author, or say who with: "
                               "kernelscope-cli settings me NAME");
    }
    return me;
}

Exit listStandings(const Invocation& invocation) {
    if ((invocation.has("--me") && invocation.has("--author")) ||
        (invocation.has("--versus") && invocation.has("--missing"))) {
        return invocation.fail("give --me or --author, and --versus or --missing, but not both", Exit::Usage);
    }
    return printMatches(invocation, [&](const Opened& opened, const Matches& matches) -> Outcome<Sheet> {
        const RankBy basis = invocation.rankBy();
        if (std::ranges::none_of(std::array{"--author", "--me", "--versus", "--missing"},
                                 [&](const char* name) { return invocation.has(name); })) {
            return standingsSheet(standingsOf(matches.runs, basis), findMe(*opened.snapshot, opened.notebook),
                                  basis);
        }
        const auto entrant = entrantNamed(invocation, opened, matches, invocation.option("--author"));
        if (!entrant) {
            return entrant.error();
        }
        if (const auto name = invocation.option("--versus")) {
            const auto rival = entrantNamed(invocation, opened, matches, name);
            return rival ? Outcome<Sheet>(headToHeadSheet(matches.runs, *entrant, *rival, basis))
                         : rival.error();
        }
        return invocation.has("--missing") ? absencesSheet(*opened.snapshot, matches.groups, *entrant, basis)
                                           : bestRunsSheet(matches.runs, *entrant, basis);
    });
}

Exit listHistory(const Invocation& invocation) {
    const auto opened = invocation.open();
    if (!opened) {
        return opened.error();
    }
    const auto name = joined(invocation.operands, " ");
    const auto groups =
        name.empty() ? search("", opened->scope())->groups : findGroups(name, opened->scope());
    return groups ? invocation.print(historySheet(*groups)) : invocation.fail(groups.error());
}

Exit listScaling(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto scaling = opened ? scalingFor(invocation, *opened, invocation.operands) : opened.error();
    return scaling ? invocation.print(scalingSheet(*scaling)) : scaling.error();
}

} // namespace

Outcome<Scaling> scalingFor(const Invocation& invocation, const Opened& opened,
                            std::span<const std::string> words) {
    const auto group = invocation.findGroup(opened, words);
    if (!group) {
        return group.error();
    }
    const auto others = invocation.option("--others");
    const auto axis =
        invocation.has("--axis") ? std::optional(lowered(*invocation.option("--axis"))) : std::nullopt;
    auto scaling =
        scalingOf(*opened.snapshot, **group, {axis, others ? std::optional(others == "held") : std::nullopt});
    if (scaling.axes.empty()) {
        return invocation.fail(scaling.note);
    }
    if (axis && axis != scaling.axis) {
        return invocation.fail(
            fmt::format("the axes that vary are {}, not {}", joined(scaling.axes, ", "), excerpt(*axis)));
    }
    return scaling;
}

std::vector<Command> listCommands() {
    return {
        {"groups", "List comparison groups", listGroups, queryOperands, Prints::List, {savedOption}},
        {"runs",
         "List runs, group by group in rank order",
         listRuns,
         queryOperands,
         Prints::List,
         {savedOption}},
        {"history",
         "List how records fell, oldest first",
         listHistory,
         {"GROUP", groupHelp, 0, -1, true},
         Prints::List},
        {"standings",
         "List authors by groups led, or one author's best runs",
         listStandings,
         queryOperands,
         Prints::List,
         {byOption,
          {"--author", "NAME", "List this author's best run in each group"},
          {"--me", nullptr, "Likewise for the setting me"},
          {"--missing", nullptr, "List the groups that they have not entered"},
          {"--versus", "NAME", "Set them against this author, group by group"},
          savedOption}},
        {"openings",
         "List records that look beatable",
         listOpenings,
         queryOperands,
         Prints::List,
         {byOption, savedOption}},
        {"scaling",
         "List latency against one axis, across the cases beside a group",
         listScaling,
         {"GROUP", groupHelp, 1, -1, true},
         Prints::List,
         {axisOption, othersOption}},
    };
}

} // namespace ks::cli
