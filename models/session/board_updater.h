#pragma once

#include "models/session/updater.h"

namespace ks {

struct BoardServer;

/// Fetches problems of the leaderboard.
class BoardUpdater : public Updater {
    Q_OBJECT
public:
    using Updater::Updater;

    void start(const std::string& problem);
    /// Each problem comes into view as it arrives, and stays if the rest is cancelled.
    void startAll();

private:
    BoardServer server() const;
};

} // namespace ks
