#pragma once

#include "models/session/library_session.h"

namespace ks {

class WatchedFolder;
struct FolderNews;

/// Imports the traces that appear in the library's watched folder. It polls, as results often lie on a
/// network mount, which sends no notices.
///
/// Files are read on a thread of its own. Their trials go to the library's worker a slice at a time, so that
/// what the user asks for meanwhile waits for one slice at most.
class FolderWatcher : public QObject {
    Q_OBJECT
public:
    explicit FolderWatcher(LibrarySession& library);
    ~FolderWatcher() override;

    const std::optional<std::string>& folder() const { return folder_; }
    bool folderMissing() const { return missing_; }

signals:
    void stateChanged();
    /// Once it has caught up, and only where a trial came or grew, or the library failed.
    void imported(const ks::ImportReport& report);

private:
    struct Round {
        std::shared_ptr<FolderNews> news;
        bool missing = false;
        bool moreQueued = false;
        std::optional<std::chrono::milliseconds> listingTime;
    };

    void followSetting();
    void startRound();
    void adopt(const Round& round);
    void store(const Round& round, std::size_t from);
    void count(FolderNews& news, std::size_t from, std::span<const TrialArrival> arrivals);
    void finish(const Round& round);

    LibrarySession& library_;
    std::optional<std::string> folder_;
    std::filesystem::path libraryPath_;
    std::shared_ptr<WatchedFolder> watched_; ///< Only the thread looks inside.
    bool missing_ = false;
    bool lostNews_ = false; ///< The library refused some.
    ImportReport report_;   ///< Since the last one was signalled.
    std::stop_source stop_; ///< Ends all that was begun for this folder.
    std::chrono::milliseconds interval_{0};
    QTimer pause_;
    QThreadPool thread_;
};

} // namespace ks
