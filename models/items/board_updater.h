#pragma once

#include "models/items/library_session.h"

namespace ks {

struct BoardDownload;

/// Fetches one problem of the leaderboard on a thread of its own, and imports the replies.
class BoardUpdater : public QObject {
    Q_OBJECT
public:
    explicit BoardUpdater(LibrarySession& library) : library_(library) {}
    ~BoardUpdater() override;

    bool downloading() const { return downloading_; }
    void start(const std::string& problem);
    void cancel() { stop_.request_stop(); }

signals:
    void started();
    void progressed(int percent);
    /// With what to tell the user; empty if the import has begun.
    void finished(const QString& message);
    void problemFound(const ks::Problem& problem);

private:
    void finish(const Result<BoardDownload>& result);

    LibrarySession& library_;
    bool downloading_ = false;
    std::stop_source stop_;
    QThreadPool thread_;
};

} // namespace ks
