#pragma once

#include "models/items/library_session.h"

#include <QElapsedTimer>

namespace ks {

/// Imports the traces that appear in the library's watched folder. It polls, as results often lie on a
/// network mount, which sends no notices.
class FolderWatcher : public QObject {
    Q_OBJECT
public:
    explicit FolderWatcher(LibrarySession& library);
    ~FolderWatcher() override;

    const std::optional<std::string>& folder() const { return folder_; }
    bool folderMissing() const { return missing_; }

signals:
    void stateChanged();
    /// Only where a trial came or grew, or the library failed.
    void imported(const ks::ImportReport& report);

private:
    struct Seen {
        std::uintmax_t size = 0;
        std::filesystem::file_time_type modified;
        bool taken = false;
    };
    using Listing = std::map<std::string, Seen>;

    struct Scan {
        Listing listing;
        std::vector<Input> ready; ///< Files that have changed, and then stood still for one round.
        bool missing = false;
    };

    static Scan scan(const std::string& folder, const std::filesystem::path& library, const Listing& earlier);
    void followSetting();
    void startScan();
    void adopt(Scan result);

    LibrarySession& library_;
    std::optional<std::string> folder_;
    std::filesystem::path libraryPath_;
    Listing listing_;
    bool missing_ = false;
    std::stop_source stop_; ///< Ends all that was begun for this folder.
    QTimer pause_;
    QElapsedTimer scanTime_;
    QThreadPool thread_;
};

} // namespace ks
