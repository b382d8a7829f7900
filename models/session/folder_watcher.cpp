#include "models/session/folder_watcher.h"

#include "models/base/memory.h"
#include "models/library/setting_store.h"
#include "models/library/trial_store.h"
#include "models/session/latest_job.h"
#include "models/session/watched_folder.h"

#include <QElapsedTimer>

#include <algorithm>

namespace ks {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t trialsPerSlice = 1000;

/// A large file's trials take long to free, which must not happen on the window's thread.
std::shared_ptr<FolderNews> sharedNews(FolderNews news) {
    const std::shared_ptr<FolderNews> owner(new FolderNews(std::move(news)), [](const FolderNews* done) {
        const bool large = done->trials.size() >= trialsPerSlice;
        delete done;
        if (large) {
            returnFreedMemory();
        }
    });
    return owner->trials.empty() ? owner : std::shared_ptr<FolderNews>(releasedOnWorker(owner), owner.get());
}

} // namespace

FolderWatcher::FolderWatcher(LibrarySession& library) : library_(library) {
    thread_.setMaxThreadCount(1);
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &FolderWatcher::startRound);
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
    watched_ = folder ? std::make_shared<WatchedFolder>(*folder, libraryPath_) : nullptr;
    missing_ = false;
    report_ = {};
    folder_ ? pause_.start(0) : pause_.stop();
    emit stateChanged();
}

void FolderWatcher::startRound() {
    thread_.start([this, watched = watched_, forget = std::exchange(lostNews_, false),
                   stop = stop_.get_token(), tables = library_.notebook()->tables] {
        yieldToWindow();
        if (forget) {
            watched->forgetProgress();
        }
        Round round;
        if (!watched->hasQueue()) {
            QElapsedTimer timer;
            timer.start();
            round.missing = !watched->look();
            round.listingTime = std::chrono::milliseconds(timer.elapsed());
        }
        round.news = sharedNews(watched->read(trialsPerSlice, stop, tables));
        round.moreQueued = watched->hasQueue();
        QMetaObject::invokeMethod(this, [this, stop, round = std::move(round)] {
            if (!stop.stop_requested()) {
                adopt(round);
            }
        });
    });
}

void FolderWatcher::adopt(const Round& round) {
    if (round.listingTime) {
        // A large or distant folder is looked at less often.
        interval_ = std::clamp<std::chrono::milliseconds>(10 * *round.listingTime, 500ms, 30s);
    }
    if (std::exchange(missing_, round.missing) != round.missing) {
        emit stateChanged();
    }
    for (auto& read : round.news->reports) {
        report_.tables.absorb(std::exchange(read.tables, {}));
    }
    store(round, 0);
}

void FolderWatcher::store(const Round& round, std::size_t from) {
    const auto rest = std::span(round.news->trials).subspan(from);
    if (rest.empty()) {
        finish(round);
        return;
    }
    using Arrivals = std::vector<TrialArrival>;
    const auto slice = rest.first(std::min(rest.size(), trialsPerSlice));
    const auto stop = stop_.get_token();
    library_.perform(
        [slice, owner = round.news, folder = folder_, stop](Library& library) -> Result<Arrivals> {
            // The worker may have moved to another library, and the window not have heard yet.
            const auto watched = library.settings().find(Setting::WatchedFolder);
            if (!watched) {
                return watched.error();
            }
            return stop.stop_requested() || *watched != folder ? Arrivals()
                                                               : library.trials().addWatched(slice);
        },
        this,
        [this, round, from, stop](const Result<Arrivals>& arrivals) {
            if (stop.stop_requested()) {
                return;
            }
            if (arrivals && !arrivals->empty()) {
                count(*round.news, from, *arrivals);
                store(round, from + arrivals->size());
                return;
            }
            if (!arrivals) {
                report_.problems.push_back(arrivals.error());
            }
            lostNews_ = true;
            finish(round);
        });
}

void FolderWatcher::count(FolderNews& news, std::size_t from, std::span<const TrialArrival> arrivals) {
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
        // A file that brings nothing new has had its problems reported, perhaps before the last start.
        if (arrivals[i].isNews()) {
            report_.trials.count(arrivals[i]);
            const auto read = std::exchange(news.reports.at(news.origins.at(from + i)), {});
            report_.rejected += read.rejected;
            report_.problems.insert(report_.problems.end(), read.problems.begin(), read.problems.end());
        }
    }
}

void FolderWatcher::finish(const Round& round) {
    pause_.start(round.moreQueued ? 0ms : interval_);
    if (!round.moreQueued &&
        (report_.trials.last || !report_.problems.empty() || !report_.tables.questions.empty())) {
        emit imported(std::exchange(report_, {}));
    }
}

} // namespace ks
