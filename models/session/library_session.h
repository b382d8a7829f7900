#pragma once

#include "models/catalog/records/stored_manifest.h"
#include "models/catalog/snapshot.h"
#include "models/library/library.h"
#include "models/notes/notebook.h"

#include <QObject>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>

namespace ks {

class Assessor;
struct RunCode;
struct Trial;
struct TrialSet;

/// The window's hold on a library. Opening, importing, writing and building snapshots happen on one worker
/// thread, in the order asked for; everything public belongs to the window's thread.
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
    /// Moves to another library. If that can't be opened, this one stays.
    void open(const std::filesystem::path& path);

    /// None of these three is ever null.
    const SnapshotPtr& snapshot() const { return snapshot_; }
    const NotebookPtr& notebook() const { return notebook_; }
    /// The trials, against the library's own records even while the sample is shown.
    const std::shared_ptr<const Assessor>& assessor() const { return assessor_; }
    bool importing() const { return pendingImports_ > 0; }
    /// Whether anything that was asked for has yet to finish.
    bool busy() const { return pendingImports_ + pendingTasks_ > 0; }

    /// `earlier` are problems of obtaining the inputs, to be reported with those of reading them.
    void import(std::vector<Input> inputs, std::vector<Problem> earlier = {});
    /// Stops the running import, and those that wait.
    void cancel();
    /// A few lookups by key, which never wait for a writer. A failure is signalled, and reads as missing.
    RunManifests manifestsOf(const Run& run);
    /// These two likewise.
    RunCode codeOf(const Run& run);
    ProblemDefinition definitionOf(const std::string& problem, const Operation* operation);
    /// Likewise. It may be newer than the assessor's list.
    std::shared_ptr<const Trial> trial(TrialId id);
    /// The one that was added last, or null.
    std::shared_ptr<const Trial> lastTrialOf(const std::string& problem);

    /// Runs `work`, which takes the Library and returns a Result, on the worker. `then` is given that result
    /// here, after any change has been signalled, unless `receiver` has gone.
    template <class Work, class Then>
    void perform(const Work& work, QObject* receiver, const Then& then) {
        enqueue([work, receiver = QPointer(receiver),
                 then](const Result<Library*>& library) -> std::function<void()> {
            return [receiver, then, result = library ? work(**library) : library.error()] {
                if (receiver) {
                    then(result);
                }
            };
        });
    }
    /// The same, where only a failure needs an answer: problemFound().
    void perform(const std::function<Result<Done>(Library&)>& work);

signals:
    /// A new snapshot, a new notebook or both.
    void contentsChanged();
    /// A new assessor: for new trials or calibrations, which cost no new snapshot, or for new records.
    void trialsChanged();
    void importStarted();
    void importProgressed(int percent);
    /// After the snapshot that holds its runs.
    void importFinished(const ks::ImportReport& report);
    void problemFound(const ks::Problem& problem);

private:
    struct Loaded {
        State state = State::Unavailable;
        std::filesystem::path path;
        SnapshotPtr snapshot;
        NotebookPtr notebook;
        std::shared_ptr<const Library> reader;         ///< A connection for the window's thread,
        std::shared_ptr<const Library> manifestReader; ///< and the same again, or the sample.
        std::string stamp;
        std::shared_ptr<const TrialSet> trials;
        std::shared_ptr<const Assessor> assessor;
    };

    void enqueue(std::function<std::function<void()>(const Result<Library*>&)> task);
    void adopt(const Result<Loaded>& loaded);
    void lookForChanges();
    /// Signals a failure.
    template <class T>
    T orNothing(Result<T> found);

    // On the worker thread.
    Result<Library*> workerLibrary();
    Result<Loaded> load();
    Result<Loaded> loadRecords(const Library& library, const std::string& stamp) const;
    void reload();

    std::filesystem::path path_;
    State state_ = State::Opening;
    SnapshotPtr snapshot_;
    NotebookPtr notebook_;
    std::shared_ptr<const Assessor> assessor_;
    std::shared_ptr<const Library> reader_;
    std::shared_ptr<const Library> manifestReader_;
    std::stop_source stop_;
    int pendingImports_ = 0;
    int pendingTasks_ = 0;
    QTimer poll_;

    // The worker's.
    std::filesystem::path workerPath_;
    std::optional<Library> library_;
    std::optional<std::int64_t> loadedRevision_;
    std::optional<Loaded> last_;
    QThreadPool worker_;
};

} // namespace ks
