#include "app/qt/publish_command.h"

#include "app/cli/trial_commands.h"
#include "models/base/json_writing.h"
#include "models/search/run_name.h"
#include "views/publishing/trial_page.h"

namespace ks::cli {
namespace {

Exit write(const Invocation& invocation, const Result<WebPage>& page) {
    const auto file = invocation.option("--output").value_or("");
    const auto written = page ? writeWebPage(*page, file) : page.error();
    return written ? invocation.print("Wrote " + file, JsonObject().add("file", file).text())
                   : invocation.report(written.error());
}

Exit publishRuns(const Invocation& invocation, const PageOptions& options) {
    const auto opened = invocation.open();
    if (!opened) {
        return opened.error();
    }
    Found found{opened->snapshot, std::make_shared<const Notebook>(opened->notebook), nullptr,
                invocation.rankBy()};
    const auto& operands = invocation.operands;
    if (invocation.has("--problem")) {
        const auto chosen = chosenProblem(invocation, *opened);
        return chosen ? write(invocation,
                              problemPage(opened->library, found, chosen->name, chosen->focus, options))
                      : chosen.error();
    }
    if (!operands.empty() && !invocation.has("--saved") &&
        std::ranges::all_of(operands,
                            [](const std::string& name) { return RunName::parse(name).has_value(); })) {
        const auto runs = invocation.findRuns(*opened, operands);
        return runs ? write(invocation, comparisonPage(opened->library, found, *runs, options))
                    : runs.error();
    }
    auto matches = invocation.select(*opened, operands);
    if (!matches) {
        return matches.error();
    }
    found.matches = std::make_shared<const Matches>(std::move(*matches));
    return write(invocation, searchPage(found, options));
}

} // namespace

Exit publish(const Invocation& invocation) {
    const bool ofTrials = invocation.has("--trial");
    if (!invocation.has("--output") ||
        sheetFormatOf(invocation.option("--output").value_or("")) != SheetFormat::Html) {
        return invocation.fail("a page needs --output FILE.html", Exit::Usage);
    }
    if (ofTrials ? invocation.has("--problem") || invocation.operands.empty()
                 : invocation.has("--with-source")) {
        return invocation.fail(
            "--trial takes numbers of trials and goes without --problem, and --with-source needs it",
            Exit::Usage);
    }
    const PageOptions options{invocation.option("--title").value_or(""), invocation.has("--with-source")};
    if (!ofTrials) {
        return publishRuns(invocation, options);
    }
    const auto named = assessNamed(invocation);
    return named ? write(invocation, trialsPage(named->trials, *named->assessor, options)) : named.error();
}

} // namespace ks::cli
