#pragma once

#include "runner/jobs/job_trial.h"

#include <QObject>

#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace ks {
class LibrarySession;
}

namespace ks::runner {

struct Job {
    enum class State { Waiting, Running, Cancelling, Storing, Finished };

    int id = 0;
    JobPlan plan;
    State state = State::Waiting;
    JobReport report;
    std::deque<std::string> log; ///< The last maxLogLines.
    std::optional<Trial> trial;  ///< Its id is 0 until the library has it.
    std::optional<std::string> storingFault;

    bool active() const { return state != State::Finished; }
    bool stored() const { return trial && trial->id != 0; }
};

inline constexpr int maxLogLines = 5000;

/// Runs jobs in the order of adding, one at a time on each machine, and stores their trials. Each runs on a
/// thread of its own; everything public belongs to the window's thread.
class JobQueue : public QObject {
    Q_OBJECT
public:
    explicit JobQueue(LibrarySession& library, QObject* parent = nullptr);
    /// Cancels what runs, and waits for it.
    ~JobQueue() override;

    /// Oldest first.
    const std::deque<Job>& jobs() const { return jobs_; }
    const Job* find(int id) const;
    bool busy() const;

    int add(JobPlan plan);
    void cancel(int id);
    void cancelAll();
    /// For a trial that the library refused before.
    void store(int id);
    void removeFinished();

signals:
    /// Around an addition or a removal.
    void aboutToRearrange();
    void rearranged();
    void changed(int id);
    void logGrew(int id, int lines);
    /// After its trial, if it has one, has been offered to the library.
    void finished(int id);

private:
    Job& job(int id);
    void startDue();
    void takeEvents();
    void conclude(Job& job);

    LibrarySession& library_;
    std::deque<Job> jobs_;
    int lastId_ = 0;

    std::mutex mutex_;
    std::vector<std::pair<int, Event>> arrived_; ///< Under the mutex.
    std::map<int, std::jthread> threads_;
};

} // namespace ks::runner
