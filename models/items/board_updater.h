#pragma once

#include "models/items/updater.h"

namespace ks {

struct BoardDownload;

/// Fetches one problem of the leaderboard.
class BoardUpdater : public Updater {
    Q_OBJECT
public:
    using Updater::Updater;

    void start(const std::string& problem);

private:
    void finish(const Result<BoardDownload>& result);
};

} // namespace ks
