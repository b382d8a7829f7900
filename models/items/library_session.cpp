#include "models/items/library_session.h"

#include "models/items/sample.h"

namespace ks {

LibrarySession::LibrarySession(std::filesystem::path path, QObject* parent)
    : QObject(parent), path_(std::move(path)), snapshot_(std::make_shared<const Snapshot>(Records())) {
    worker_.setMaxThreadCount(1);
    worker_.start([this] { reload(); });
    connect(&poll_, &QTimer::timeout, this, &LibrarySession::lookForChanges);
    poll_.start(std::chrono::milliseconds(500));
}

LibrarySession::~LibrarySession() {
    stop_.request_stop();
    worker_.clear();
    worker_.waitForDone();
}

void LibrarySession::import(std::vector<Input> inputs) {
    ++pendingImports_;
    emit importStarted();
    worker_.start([this, inputs = std::move(inputs), stop = stop_.get_token()] {
        int lastPercent = -1;
        const auto progress = [&](double fraction) {
            const int percent = static_cast<int>(fraction * 100);
            if (std::exchange(lastPercent, percent) != percent) {
                QMetaObject::invokeMethod(this, [this, percent] { emit importProgressed(percent); });
            }
        };
        const auto library = workerLibrary();
        const auto report = library ? (*library)->import(inputs, {stop, progress})
                                    : ImportReport{.problems = {library.error()}};
        reload();
        QMetaObject::invokeMethod(this, [this, report] {
            --pendingImports_;
            emit importFinished(report);
        });
    });
}

void LibrarySession::cancel() {
    std::exchange(stop_, {}).request_stop();
}

RunManifests LibrarySession::manifestsOf(const Run& run) {
    if (!reader_) {
        return {};
    }
    auto manifests = reader_->manifestsOf(run);
    if (manifests) {
        return std::move(*manifests);
    }
    emit problemFound(manifests.error());
    return {};
}

void LibrarySession::lookForChanges() {
    worker_.tryStart([this] {
        if (!library_ || !loadedRevision_) {
            return;
        }
        if (const auto revision = library_->revision(); revision && *revision != loadedRevision_) {
            reload();
        }
    });
}

Result<Library*> LibrarySession::workerLibrary() {
    if (!library_) {
        auto opened = Library::open(path_);
        if (!opened) {
            return opened.error();
        }
        library_ = std::move(*opened);
    }
    return &*library_;
}

Result<LibrarySession::Loaded> LibrarySession::load() {
    const auto library = workerLibrary();
    // The revision comes first, so that a commit during the load is noticed next time.
    const auto revision = library ? (*library)->revision() : library.error();
    if (!revision) {
        return revision.error();
    }
    loadedRevision_ = *revision;
    auto snapshot = (*library)->snapshot();
    if (!snapshot) {
        return snapshot.error();
    }

    const bool empty = (*snapshot)->runs().empty();
    auto reader = empty ? openSample() : Library::open(path_);
    if (!reader) {
        return reader.error();
    }
    if (empty) {
        snapshot = reader->snapshot();
    }
    if (!snapshot) {
        return snapshot.error();
    }
    return Loaded{empty ? State::Sample : State::Ready, *snapshot,
                  std::make_shared<const Library>(std::move(*reader))};
}

void LibrarySession::reload() {
    const auto result = load();
    const auto loaded =
        result ? *result
               : Loaded{.snapshot = std::make_shared<const Snapshot>(Records()), .failure = result.error()};
    QMetaObject::invokeMethod(this, [this, loaded] { adopt(loaded); });
}

void LibrarySession::adopt(const Loaded& loaded) {
    // A failed reload leaves the last good snapshot in view.
    if (loaded.state != State::Unavailable || state_ != State::Ready) {
        state_ = loaded.state;
        snapshot_ = loaded.snapshot;
        reader_ = loaded.reader;
        emit snapshotChanged();
    }
    if (loaded.state == State::Unavailable) {
        emit problemFound(loaded.failure);
    }
}

} // namespace ks
