#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/cli/text_table.h"
#include "models/analysis/display.h"
#include "models/analysis/fields.h"
#include "models/analysis/names.h"
#include "models/formats/delimited.h"
#include "models/records/canonical_json.h"
#include "models/records/text.h"
#include "models/search/query.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::cli {
namespace {

constexpr auto right = TextTable::Align::Right;

std::string csvCell(const FieldValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return csvText(*text);
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "true" : "false";
    }
    const auto number = numberOf(value);
    return number ? canonicalNumber(*number) : "";
}

template <class Item>
std::string csvOf(std::span<const Item* const> items, std::span<const FieldOf<Item>> fields) {
    std::string text;
    const auto addLine = [&](const auto& cellOf) {
        for (const auto& field : fields) {
            text.append(cellOf(field)).append(&field == &fields.back() ? "\n" : ",");
        }
    };
    addLine([](const FieldOf<Item>& field) { return field.name; });
    for (const Item* item : items) {
        addLine([&](const FieldOf<Item>& field) { return csvCell(field.get(*item)); });
    }
    return text;
}

std::string groupTable(std::span<const Group* const> groups) {
    TextTable table({{"Key"},
                     {"Runs", right},
                     {"Best", right},
                     {"#1 by latency"},
                     {"Setup"},
                     {"Operation"},
                     {"Workload"}});
    for (const Group* group : groups) {
        const Run* leader = group->leader;
        const std::string missing(missingValue);
        table.add({group->hash.brief(),
                   fmt::format("{}{}", group->runs.size(), group->partial ? " known" : ""),
                   leader != nullptr ? formatPrimary(*leader) : missing,
                   leader != nullptr      ? authorName(*leader)
                   : group->leaderMissing ? "(not in the library)"
                                          : missing,
                   group->setupLabel, group->operation.value_or(missing), group->workloadLabel});
    }
    return table.text();
}

std::string runTable(std::span<const Run* const> runs) {
    TextTable table({{"Run"},
                     {"Group"},
                     {"Rank", right},
                     {"Latency", right},
                     {"SOL", right},
                     {"Status"},
                     {"Observed"},
                     {"Author"},
                     {"Setup"},
                     {"Operation"}});
    for (const Run* run : runs) {
        const auto text = [&](std::string_view name) { return displayText(*run, runField(name)); };
        table.add({text("digest"), text("group"), text("rank"), formatPrimary(*run), text("solScore"),
                   text("status"), text("observedAt"), text("author"), run->group->setupLabel,
                   text("operation")});
    }
    return table.text();
}

template <class Print>
Exit withMatches(const Invocation& invocation, Print print) {
    const auto text = joined(invocation.operands, " ");
    const auto query = Query::parse(text);
    if (!query) {
        const QueryError& error = query.error();
        return invocation.fail(
            fmt::format("in {}: {}", text.substr(error.begin, error.end - error.begin), error.message),
            Exit::Usage);
    }
    const auto library = invocation.openForReading();
    const auto snapshot = library ? library->snapshot() : library.error();
    if (!snapshot) {
        return invocation.report(snapshot.error());
    }
    const Matches matches = query->select(**snapshot);
    if (matches.groups.empty() && invocation.format == Format::Table) {
        invocation.terminal.err << (query->empty() ? "The library has no runs.\n" : "No run matches.\n");
    }
    print(**snapshot, matches);
    return Exit::Done;
}

} // namespace

Exit listGroups(const Invocation& invocation) {
    return withMatches(invocation, [&](const Snapshot& /*snapshot*/, const Matches& matches) {
        const std::span groups = matches.groups;
        invocation.out() << (invocation.format == Format::Json  ? groupsJson(groups) + '\n'
                             : invocation.format == Format::Csv ? csvOf(groups, groupFields())
                                                                : groupTable(groups));
    });
}

Exit listRuns(const Invocation& invocation) {
    return withMatches(invocation, [&](const Snapshot& snapshot, const Matches& matches) {
        std::vector<const Run*> runs;
        for (const Group* group : matches.groups) {
            std::ranges::copy_if(group->runs, std::back_inserter(runs),
                                 [&](const Run* run) { return matches.runs[snapshot.indexOf(*run)]; });
        }
        invocation.out() << (invocation.format == Format::Json  ? runsJson(runs) + '\n'
                             : invocation.format == Format::Csv ? csvOf<Run>(runs, runFields())
                                                                : runTable(runs));
    });
}

} // namespace ks::cli
