#pragma once

#include "models/library/library.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

namespace ks {

/// The window's hold on a library. Opening, importing and building snapshots happen on one worker thread, in
/// the order asked for; everything public belongs to the window's thread.
class LibrarySession : public QObject {
    Q_OBJECT
public:
    enum class State {
        Opening,
        Ready,
        Sample,      ///< The library has no runs, so the sample is shown.
        Unavailable, ///< problemFound() has said why.
    };

    explicit LibrarySession(std::filesystem::path path, QObject* parent = nullptr);
    ~LibrarySession() override;

    const std::filesystem::path& path() const { return path_; }
    State state() const { return state_; }

    /// Never null.
    const SnapshotPtr& snapshot() const { return snapshot_; }
    bool importing() const { return pendingImports_ > 0; }

    void import(std::vector<Input> inputs);
    /// Stops the running import, and those that wait.
    void cancel();
    /// A few lookups by key, which never wait for a writer. A failure is signalled, and reads as missing.
    RunManifests manifestsOf(const Run& run);

signals:
    void snapshotChanged();
    void importStarted();
    void importProgressed(int percent);
    /// After the snapshot that holds its runs.
    void importFinished(const ks::ImportReport& report);
    void problemFound(const ks::Problem& problem);

private:
    struct Loaded {
        State state = State::Unavailable;
        SnapshotPtr snapshot;
        std::shared_ptr<const Library> reader;
        Problem failure;
    };

    void adopt(const Loaded& loaded);
    void lookForChanges();

    // On the worker thread.
    Result<Library*> workerLibrary();
    Result<Loaded> load();
    void reload();

    const std::filesystem::path path_;
    State state_ = State::Opening;

    SnapshotPtr snapshot_;
    std::shared_ptr<const Library> reader_;
    std::stop_source stop_;
    int pendingImports_ = 0;
    QTimer poll_;

    std::optional<Library> library_;             ///< The worker's.
    std::optional<std::int64_t> loadedRevision_; ///< The worker's.
    QThreadPool worker_;
};

} // namespace ks
