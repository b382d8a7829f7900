// The commands that take results out, other than as lists.
#include "app/cli/commands.h"
#include "models/base/json_writing.h"
#include "models/library/bundle_export.h"
#include "models/reports/citations.h"
#include "models/search/run_name.h"

#include <algorithm>

namespace ks::cli {
namespace {

Exit cite(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto runs = opened ? invocation.findRuns(*opened, invocation.operands) : opened.error();
    if (!runs) {
        return runs.error();
    }
    std::vector<JsonObject> objects;
    for (const Run* run : *runs) {
        const auto text = citation(*opened->snapshot, *run, currentTime());
        const auto bibtex = bibtexCitation(*opened->snapshot, *run, currentTime());
        objects.push_back(JsonObject().add("run", run->digest()).add("text", text).add("bibtex", bibtex));
        if (!invocation.wantsJson()) {
            invocation.out() << (invocation.has("--bibtex") ? bibtex : text) << '\n';
        }
    }
    return invocation.wantsJson() ? invocation.print("", jsonOf(objects)) : Exit::Done;
}

/// As terms of a query, the names of two runs would select neither.
Outcome<std::vector<const Run*>> chosenRuns(const Invocation& invocation, const Opened& opened) {
    const auto& operands = invocation.operands;
    if (!operands.empty() && !invocation.has("--saved") &&
        std::ranges::all_of(operands,
                            [](const std::string& name) { return RunName::parse(name).has_value(); })) {
        return invocation.findRuns(opened, operands);
    }
    const auto matches = invocation.select(opened, operands);
    if (!matches) {
        return matches.error();
    }
    return matches->runs.empty() ? Outcome<std::vector<const Run*>>(invocation.fail("no run matches"))
                                 : matches->runs;
}

Exit exportRuns(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto runs = opened ? chosenRuns(invocation, *opened) : opened.error();
    if (!runs) {
        return runs.error();
    }
    const auto bundle = bundleOf(opened->library, *opened->snapshot, *runs);
    if (!bundle) {
        return invocation.report(bundle.error());
    }
    if (!invocation.wantsJson()) {
        invocation.out() << *bundle;
        return Exit::Done;
    }
    auto rows = *bundle;
    rows.pop_back();
    std::ranges::replace(rows, '\n', ',');
    return invocation.print("", '[' + rows + ']');
}

} // namespace

std::vector<Command> exportCommands() {
    const auto chartOf = [](const char* name, const char* summary, Operands operands,
                            std::vector<Option> options) {
        options.insert(options.end(), {{"--output", "FILE", "A .png, .svg or .pdf file"},
                                       {"--size", "WIDTHxHEIGHT",
                                        "In points (default: 900x560); a PNG has twice as many pixels"},
                                       {"--theme", "light|dark", "The colours (default: light)"}});
        return Command{name, summary, runWithQt, operands, Prints::Text, std::move(options)};
    };
    const Operands group{"GROUP", groupHelp, 1, -1, true};
    return {
        {"cite",
         "Print citations of runs",
         cite,
         {"RUN", runHelp, 1},
         Prints::Document,
         {{"--bibtex", nullptr, "As BibTeX"}}},
        {"export",
         "Print runs as a bundle that another library can import",
         exportRuns,
         {"RUN", "Names of runs, or a query", 0, -1, true},
         Prints::Document,
         {savedOption}},
        chartOf("chart overview", "Draw latency against SOL score for a query", queryOperands, {savedOption}),
        chartOf("chart group", "Draw latency against SOL score for a group", group, {}),
        chartOf("chart ranking", "Draw a group in rank order", group, {byOption}),
        chartOf("chart history", "Draw how a group's record fell", group, {}),
        chartOf("chart scaling", "Draw latency against one axis", group, {axisOption, othersOption}),
        chartOf("chart roofline", "Draw a group's runs, and its problem's other cases, under the GPU's roofs",
                group, {}),
        chartOf("chart limits",
                "Draw a trial's cases under the GPU's roofs, with arrows from its last version",
                {"ID", "As trials lists it", 1, 1}, {}),
        chartOf("chart trial", "Draw a trial beside #1, or the second of two against the first",
                {"ID", "As trials lists it", 1, 2}, {}),
        chartOf("chart cases", "Draw a trial's cases against their baselines and bounds",
                {"ID", "As trials lists it", 1, 1}, {}),
        chartOf("chart progress", "Draw your trials of this one's problem over time",
                {"ID", "As trials lists it", 1, 1},
                {{"--by", "date|version", "What runs along the bottom (default: date)"}}),
        chartOf("chart side-by-side", "Draw up to 8 trials, by case or along a parameter",
                {"ID", "As trials lists them", 2, 8}, {alongOption}),
    };
}

} // namespace ks::cli
