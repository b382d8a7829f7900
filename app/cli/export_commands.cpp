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
        {"publish",
         "Write one web page about a search, runs, a problem or trials",
         runWithQt,
         {"QUERY", "A query; or runs, to compare them; or what --problem or --trial asks for", 0, -1, true},
         Prints::Text,
         {{"--output", "FILE", "An .html file"},
          {"--problem", nullptr, "The operands name a problem"},
          {"--trial", nullptr, "The operands are up to 8 trials"},
          {"--with-source", nullptr, "Include the trials' source, compiler flags and paths"},
          {"--title", "TEXT", "The page's own title"},
          byOption,
          savedOption}},
    };
}

} // namespace ks::cli
