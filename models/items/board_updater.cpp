#include "models/items/board_updater.h"

#include "models/online/board_download.h"

namespace ks {

BoardUpdater::~BoardUpdater() {
    cancel();
    thread_.waitForDone();
}

void BoardUpdater::start(const std::string& problem) {
    if (std::exchange(downloading_, true)) {
        return;
    }
    stop_ = {};
    emit started();
    const Board* board = library_.ownSnapshot()->boardOf(problem);
    const BoardRequest request{library_.notebook()->setting(Setting::LeaderboardAddress).value_or(""),
                               problem, board != nullptr ? board->kernelId : std::nullopt};
    thread_.start([this, request, stop = stop_.get_token()] {
        const auto result = downloadBoard(request, {stop, [this](double fraction) {
                                                        QMetaObject::invokeMethod(this, [this, fraction] {
                                                            emit progressed(static_cast<int>(fraction * 100));
                                                        });
                                                    }});
        QMetaObject::invokeMethod(this, [this, result] { finish(result); });
    });
}

void BoardUpdater::finish(const Result<BoardDownload>& result) {
    downloading_ = false;
    if (stop_.stop_requested()) {
        emit finished(tr("Cancelled. The library is as it was"));
        return;
    }
    emit finished(result ? QString() : tr("The problem could not be refreshed"));
    if (const auto problem = result ? result->interruption : result.error()) {
        emit problemFound(*problem);
    }
    if (result) {
        library_.import({result->input});
    }
}

} // namespace ks
