#include "app/online/online_commands.h"

#include "app/cli/code_commands.h"
#include "app/cli/invocation.h"
#include "app/cli/json_output.h"
#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/online/board_refresh.h"
#include "models/online/catalog_download.h"
#include "models/online/code_download.h"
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

Exit refresh(const Invocation& invocation, std::chrono::milliseconds patience) {
    if (invocation.has("--all") != invocation.operands.empty()) {
        return invocation.fail("give either a PROBLEM or --all", Exit::Usage);
    }
    const auto opened = invocation.open();
    if (!opened) {
        return opened.error();
    }
    const BoardServer server{invocation.option("--from").value_or(
                                 opened->notebook.setting(Setting::LeaderboardAddress).value_or("")),
                             patience};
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

/// It creates no library, so that a failed download leaves nothing behind.
Result<CatalogDownload> download(const Invocation& invocation, std::chrono::milliseconds patience) {
    std::error_code error;
    const bool exists = std::filesystem::exists(invocation.library, error) || error;
    const auto library = exists ? Library::open(invocation.library) : Library::inMemory();
    const auto notebook = library ? library->notebook() : library.error();
    const auto imports = notebook ? library->catalog().imports() : notebook.error();
    if (!imports) {
        return imports.error();
    }
    Progress progress(invocation.terminal, "Downloading");
    return downloadCatalog(
        {invocation.option("--from").value_or(notebook->setting(Setting::CatalogAddress).value_or("")),
         *imports, patience},
        progress.monitor());
}

Exit update(const Invocation& invocation, std::chrono::milliseconds patience) {
    const auto catalog = download(invocation, patience);
    const bool isNew = catalog && catalog->outcome == CatalogDownload::Outcome::Downloaded;
    const auto report = isNew     ? invocation.import({&catalog->input, 1})
                        : catalog ? ImportReport()
                                  : ImportReport{.problems = {catalog.error()}};
    const Exit exit = invocation.report(report.problems);
    if (catalog || invocation.wantsJson()) {
        const auto name = catalog ? std::optional(catalog->input.name) : std::nullopt;
        invocation.print(name.value_or("") + ": " + (isNew ? report.summary() : "the library is up to date"),
                         importJson(report).add("export", name).add("upToDate", catalog && !isNew).text());
    }
    return exit;
}

} // namespace

Exit runOnline(const Invocation& invocation) {
    const auto seconds = parseNumber(invocation.option("--timeout").value_or("30"));
    if (!seconds || *seconds <= 0 || *seconds > 86'400) {
        return invocation.fail("--timeout takes seconds, above 0 and up to a day", Exit::Usage);
    }
    const std::chrono::milliseconds patience(static_cast<std::int64_t>(*seconds * 1000));
    if (invocation.command == "source") {
        return printSource(invocation, [&](const Notebook& notebook, const RunCode& code) {
            return downloadCode(
                invocation.option("--from").value_or(notebook.setting(Setting::SiteAddress).value_or("")),
                code, patience);
        });
    }
    return invocation.command == "update" ? update(invocation, patience) : refresh(invocation, patience);
}

} // namespace ks::cli
