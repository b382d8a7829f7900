#include "models/online/board_refresh.h"

#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/notes/notebook.h"

#include <algorithm>

namespace ks {
namespace {

/// Returns whether to go on with the next problem.
bool refreshOne(BoardClient& client, const WantedBoard& wanted, Library& library, FullRefresh& result) {
    auto& problems = result.report.problems;
    const auto download = client.download(wanted);
    if (!download) {
        problems.push_back(download.error().problem);
        return download.error().lasting;
    }
    problems.insert(problems.end(), download->problems.begin(), download->problems.end());
    library.importMore(result.report, {&download->input, 1});
    if (std::ranges::count(download->problems, Severity::Error, &Problem::severity) > 0) {
        return false;
    }
    const auto noted = library.catalog().noteRefresh(wanted.problem);
    if (!noted) {
        problems.push_back(noted.error());
        return false;
    }
    ++result.refreshed;
    return true;
}

std::optional<Problem> refreshEach(Library& library, BoardClient& client, Time since, const Monitor& monitor,
                                   FullRefresh& result) {
    const auto snapshot = library.catalog().snapshot();
    const auto recent = snapshot ? library.catalog().problemsRefreshedSince(since) : snapshot.error();
    if (!recent) {
        return recent.error();
    }
    auto problems = client.problems();
    if (!problems) {
        return problems.error().problem;
    }
    result.recent = static_cast<std::int64_t>(
        std::erase_if(*problems, [&](const std::string& name) { return recent->contains(name); }));
    result.left = std::ssize(*problems);
    for (const auto& problem : *problems) {
        if (monitor.progress) {
            monitor.progress(1 - static_cast<double>(result.left) / static_cast<double>(problems->size()));
        }
        if (!refreshOne(client, WantedBoard::in(**snapshot, problem), library, result)) {
            break;
        }
        --result.left;
    }
    return std::nullopt;
}

} // namespace

std::string FullRefresh::summary() const {
    return joined({report.cancelled ? "Cancelled" : "", "Refreshed " + counted(refreshed, "problem"),
                   recent > 0 ? groupedDigits(recent) + " refreshed within the last day" : "",
                   left > 0 ? groupedDigits(left) + " left for the next refresh of all" : ""});
}

FullRefresh refreshAll(const std::filesystem::path& library, const BoardServer& server,
                       std::chrono::hours lasts, const Monitor& monitor) {
    FullRefresh result;
    try {
        auto opened = Library::open(library);
        BoardClient client(server, monitor.stop);
        if (const auto problem = opened ? refreshEach(*opened, client, currentTime() - lasts, monitor, result)
                                        : opened.error()) {
            result.report.problems.push_back(*problem);
        }
    } catch (const Cancelled&) {
        result.report.cancelled = true;
    }
    return result;
}

} // namespace ks
