#include "models/items/board_updater.h"

#include "models/online/board_download.h"

namespace ks {

void BoardUpdater::start(const std::string& problem) {
    if (!begin()) {
        return;
    }
    const Board* board = library().ownSnapshot()->boardOf(problem);
    const BoardRequest request{library().notebook()->setting(Setting::LeaderboardAddress).value_or(""),
                               problem, board != nullptr ? board->kernelId : std::nullopt};
    download([this, request](const Monitor& monitor) {
        return [this, result = downloadBoard(request, monitor)] { finish(result); };
    });
}

void BoardUpdater::finish(const Result<BoardDownload>& result) {
    end(result ? QString() : tr("The problem could not be refreshed"));
    if (const auto problem = result ? result->interruption : result.error()) {
        emit problemFound(*problem);
    }
    if (result) {
        library().import({result->input});
    }
}

} // namespace ks
