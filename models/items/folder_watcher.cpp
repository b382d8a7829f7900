#include "models/items/folder_watcher.h"

#include <algorithm>

namespace ks {

FolderWatcher::FolderWatcher(LibrarySession& library) : library_(library) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &FolderWatcher::startScan);
    connect(&library, &LibrarySession::contentsChanged, this, &FolderWatcher::followSetting);
}

FolderWatcher::~FolderWatcher() {
    stop_.request_stop();
    thread_.waitForDone();
}

void FolderWatcher::followSetting() {
    const auto folder = library_.notebook()->setting(Setting::WatchedFolder);
    if (folder == folder_ && library_.path() == libraryPath_) {
        return;
    }
    std::exchange(stop_, {}).request_stop();
    folder_ = folder;
    libraryPath_ = library_.path();
    listing_.clear();
    missing_ = false;
    folder_ ? pause_.start(0) : pause_.stop();
    emit stateChanged();
}

FolderWatcher::Scan FolderWatcher::scan(const std::string& folder, const std::filesystem::path& library,
                                        const Listing& earlier) {
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error)) {
        return {.missing = true};
    }
    Scan result;
    std::vector<Problem> unlisted;
    for (auto& file : expandFolders(std::array{Input::file(folder)}, unlisted)) {
        Seen now{std::filesystem::file_size(file.name, error),
                 std::filesystem::last_write_time(file.name, error)};
        const auto before = earlier.find(file.name);
        now.taken = before != earlier.end() && before->second.size == now.size &&
                    before->second.modified == now.modified;
        result.listing[file.name] = now;
        // Closing the library's own file would drop SQLite's locks on it.
        if (now.taken && !before->second.taken && !isPartOfLibrary(file.name, library)) {
            result.ready.push_back(std::move(file));
        }
    }
    std::ranges::stable_sort(result.ready, {},
                             [&](const Input& file) { return result.listing.at(file.name).modified; });
    return result;
}

void FolderWatcher::startScan() {
    scanTime_.start();
    thread_.start([this, folder = *folder_, library = libraryPath_, earlier = std::exchange(listing_, {}),
                   stop = stop_.get_token()] {
        QMetaObject::invokeMethod(this, [this, stop, result = scan(folder, library, earlier)]() mutable {
            if (!stop.stop_requested()) {
                adopt(std::move(result));
            }
        });
    });
}

void FolderWatcher::adopt(Scan result) {
    listing_ = std::move(result.listing);
    if (std::exchange(missing_, result.missing) != result.missing) {
        emit stateChanged();
    }
    // A large or distant folder is looked at less often.
    pause_.start(static_cast<int>(std::clamp<qint64>(10 * scanTime_.elapsed(), 500, 30'000)));
    if (result.ready.empty()) {
        return;
    }
    library_.perform(
        [files = std::move(result.ready), stop = stop_.get_token()](Library& library) {
            return Result<ImportReport>(library.importNewTrials(files, {stop}));
        },
        this,
        [this](const Result<ImportReport>& report) {
            if (report && (report->trials.last || !report->problems.empty())) {
                emit imported(*report);
            }
        });
}

} // namespace ks
