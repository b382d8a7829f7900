#pragma once

#include "runner/jobs/job_keeping.h"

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
    KeptJob kept;                ///< Empty until the library has it.
    std::optional<std::string> storingFault;

    bool active() const { return state != State::Finished; }
    bool isOf(SweepId sweep) const { return plan.inSweep && plan.inSweep->sweep == sweep; }
};

inline constexpr int maxLogLines = 5000;

/// Runs jobs in the order of adding, one at a time on each machine but for a sweep's variants, and stores
/// their trials. Each runs on a thread of its own; everything public belongs to the window's thread.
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
    bool isRunning(SweepId sweep) const;
    /// Null unless the sweep was started from this queue.
    const SweepPlan* planOf(SweepId sweep) const;

    int add(JobPlan plan);
    /// Goes on with the same sweep, if the library has it unfinished. sweepBegan() or sweepRefused() follows.
    void add(const SweepPlan& plan);
    void cancel(int id);
    void cancelSweep(SweepId sweep);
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
    void sweepBegan(const ks::Sweep& sweep);
    void sweepRefused(const ks::Problem& problem);

private:
    Job& job(int id);
    void leaveLibrary();
    /// Ends those that wait, and with `runningToo` stops the others.
    void cancelWhere(const std::function<bool(const Job&)>& chosen, bool runningToo);
    void startDue();
    void takeNews();
    void conclude(Job& job);

    LibrarySession& library_;
    std::deque<Job> jobs_;
    std::map<SweepId, SweepPlan> sweeps_;
    int lastId_ = 0;
    int sweepsBeginning_ = 0;

    using News = std::variant<Event, JobEnding>;
    std::mutex mutex_;
    std::vector<std::pair<int, News>> arrived_; ///< Under the mutex.
    std::map<int, std::jthread> threads_;
};

} // namespace ks::runner
