#include "models/session/library_session.h"

#include "models/base/memory.h"
#include "models/library/catalog_store.h"
#include "models/library/code_store.h"
#include "models/library/trial_store.h"
#include "models/limits/problems.h"
#include "models/session/latest_job.h"
#include "models/session/sample.h"
#include "models/trials/assessor.h"

namespace ks {
namespace {

template <class T>
std::shared_ptr<const T> freedOnWorker(const std::shared_ptr<const T>& object) {
    return {releasedOnWorker(object), object.get()};
}

} // namespace

LibrarySession::LibrarySession(std::filesystem::path path, QObject* parent)
    : QObject(parent), path_(std::move(path)), snapshot_(std::make_shared<const Snapshot>(Records())),
      notebook_(std::make_shared<const Notebook>()),
      assessor_(std::make_shared<const Assessor>(snapshot_, std::make_shared<const TrialSet>())),
      workerPath_(path_) {
    worker_.setMaxThreadCount(1);
    worker_.setExpiryTimeout(-1);
    worker_.start(yieldToWindow);
    worker_.start([this] { reload(); });
    connect(&poll_, &QTimer::timeout, this, &LibrarySession::lookForChanges);
    poll_.start(std::chrono::milliseconds(500));
}

LibrarySession::~LibrarySession() {
    // Imports are cancelled, but a note that waits its turn is still saved.
    stop_.request_stop();
    worker_.waitForDone();
}

void LibrarySession::import(std::vector<Input> inputs, std::vector<Problem> earlier) {
    ++pendingImports_;
    emit importStarted();
    worker_.start([this, inputs = std::move(inputs), earlier = std::move(earlier), stop = stop_.get_token()] {
        int lastPercent = -1;
        const auto progress = [&](double fraction) {
            const int percent = static_cast<int>(fraction * 100);
            if (std::exchange(lastPercent, percent) != percent) {
                QMetaObject::invokeMethod(this, [this, percent] { emit importProgressed(percent); });
            }
        };
        const auto library = workerLibrary();
        auto report = library ? (*library)->import(inputs, {stop, progress})
                              : ImportReport{.problems = {library.error()}};
        report.problems.insert(report.problems.begin(), earlier.begin(), earlier.end());
        returnFreedMemory();
        reload();
        QMetaObject::invokeMethod(this, [this, report] {
            --pendingImports_;
            emit importFinished(report);
        });
    });
}

void LibrarySession::open(const std::filesystem::path& path) {
    enqueue([this, path](const Result<Library*>& /*current*/) -> std::function<void()> {
        auto other = Library::open(path);
        if (const auto readable = other ? other->notebook() : other.error(); !readable) {
            return [this, problem = readable.error()] { emit problemFound(problem); };
        }
        library_ = std::move(*other);
        workerPath_ = path;
        last_.reset();
        return [] {};
    });
}

void LibrarySession::perform(const std::function<Result<Done>(Library&)>& work) {
    perform(work, this, [this](const Result<Done>& done) {
        if (!done) {
            emit problemFound(done.error());
        }
    });
}

void LibrarySession::enqueue(std::function<std::function<void()>(const Result<Library*>&)> task) {
    ++pendingTasks_;
    worker_.start([this, task = std::move(task)] {
        auto answer = task(workerLibrary());
        reload();
        QMetaObject::invokeMethod(this, [this, answer = std::move(answer)] {
            --pendingTasks_;
            answer();
        });
    });
}

void LibrarySession::cancel() {
    std::exchange(stop_, {}).request_stop();
}

template <class T>
T LibrarySession::orNothing(Result<T> found) {
    if (!found) {
        emit problemFound(found.error());
    }
    return found ? std::move(*found) : T();
}

RunManifests LibrarySession::manifestsOf(const Run& run) {
    return manifestReader_ ? orNothing(manifestReader_->catalog().manifestsOf(run)) : RunManifests();
}

RunCode LibrarySession::codeOf(const Run& run) {
    return manifestReader_ ? orNothing(manifestReader_->code().codeOf(manifestsOf(run))) : RunCode();
}

ProblemDefinition LibrarySession::definitionOf(const std::string& problem, const Operation* operation) {
    ProblemDefinition definition;
    // While the sample is shown, the library may still hold definitions of its own.
    for (const auto& reader : {manifestReader_, reader_}) {
        definition.update(reader ? orNothing(reader->catalog().definitionOf(problem, operation))
                                 : definition);
    }
    return definition;
}

std::shared_ptr<const Trial> LibrarySession::trial(TrialId id) {
    return reader_ ? orNothing(reader_->trials().find(id)) : nullptr;
}

std::shared_ptr<const Trial> LibrarySession::lastTrialOf(const std::string& problem) {
    const auto trials = trialsOfProblem(problem, *assessor_);
    return trials.empty() ? nullptr : trial(trials.back()->id);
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
        auto opened = Library::open(workerPath_);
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
    auto notebook = (*library)->notebook();
    const auto trials =
        notebook ? (*library)->trials().list(last_ ? last_->trials : nullptr) : notebook.error();
    const auto stamp = trials ? (*library)->catalog().stamp() : trials.error();
    if (!stamp) {
        return stamp.error();
    }
    // A note, a trial or a setting doesn't cost a new snapshot.
    if (!last_ || last_->stamp != *stamp) {
        auto loaded = loadRecords(**library, *stamp);
        if (!loaded) {
            return loaded.error();
        }
        last_ = std::move(*loaded);
    }
    if (!last_->notebook || *last_->notebook != *notebook) {
        last_->notebook = std::make_shared<const Notebook>(std::move(*notebook));
    }
    if (std::exchange(last_->trials, *trials) != *trials) {
        last_->assessor =
            freedOnWorker(std::make_shared<const Assessor>(last_->assessor->withTrials(*trials)));
    }
    return *last_;
}

Result<LibrarySession::Loaded> LibrarySession::loadRecords(const Library& library,
                                                           const std::string& stamp) const {
    const auto own = library.catalog().snapshot();
    auto reader = own ? Library::open(workerPath_) : own.error();
    if (!reader) {
        return reader.error();
    }
    Loaded loaded{.state = State::Ready,
                  .path = workerPath_,
                  .snapshot = freedOnWorker(*own),
                  .notebook = last_ ? last_->notebook : nullptr,
                  .reader = std::make_shared<const Library>(std::move(*reader)),
                  .stamp = stamp};
    loaded.manifestReader = loaded.reader;
    loaded.assessor = std::make_shared<const Assessor>(loaded.snapshot, std::make_shared<const TrialSet>());
    if (loaded.snapshot->runs().empty()) {
        auto sample = openSample();
        const auto shown = sample ? sample->catalog().snapshot() : sample.error();
        if (!shown) {
            return shown.error();
        }
        loaded.state = State::Sample;
        loaded.snapshot = *shown;
        loaded.manifestReader = std::make_shared<const Library>(std::move(*sample));
    }
    return loaded;
}

void LibrarySession::reload() {
    QMetaObject::invokeMethod(this, [this, loaded = load()] { adopt(loaded); });
}

void LibrarySession::adopt(const Result<Loaded>& loaded) {
    const bool newTrials = loaded && std::exchange(assessor_, loaded->assessor) != loaded->assessor;
    if (!loaded) {
        // A failed reload leaves the last good snapshot in view.
        if (state_ == State::Opening) {
            state_ = State::Unavailable;
            emit contentsChanged();
        }
        emit problemFound(loaded.error());
    } else if (loaded->snapshot != snapshot_ || loaded->notebook != notebook_) {
        state_ = loaded->state;
        path_ = loaded->path;
        snapshot_ = loaded->snapshot;
        notebook_ = loaded->notebook;
        reader_ = loaded->reader;
        manifestReader_ = loaded->manifestReader;
        emit contentsChanged();
    }
    if (newTrials) {
        emit trialsChanged();
    }
}

} // namespace ks
