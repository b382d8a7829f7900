#include "models/session/board_updater.h"

#include "models/online/board_refresh.h"
#include "models/session/qt_text.h"
#include "models/trials/assessor.h"

namespace ks {

BoardServer BoardUpdater::server() const {
    return {library().notebook()->setting(Setting::LeaderboardAddress).value_or("")};
}

void BoardUpdater::start(const std::string& problem) {
    if (!begin()) {
        return;
    }
    download([this, server = server(),
              wanted = WantedBoard::in(*library().assessor()->snapshot(), problem)](const Monitor& monitor) {
        return [this, result = BoardClient(server, monitor.stop).download(wanted)] {
            end(result ? QString() : tr("The problem could not be refreshed"));
            if (result) {
                library().import({result->input}, result->problems);
            } else {
                emit problemFound(result.error().problem);
            }
        };
    });
}

void BoardUpdater::startAll() {
    if (!begin()) {
        return;
    }
    download(
        [this, server = server(), path = library().path()](const Monitor& monitor) {
            return [this, result = refreshAll(path, server, refreshLasts, monitor)] {
                end(toQt(result.summary()));
                for (const auto& problem : result.report.problems) {
                    emit problemFound(problem);
                }
            };
        },
        OnCancel::Finish);
}

} // namespace ks
