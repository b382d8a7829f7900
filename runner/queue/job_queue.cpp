#include "runner/queue/job_queue.h"

#include "models/library/trial_store.h"
#include "models/session/library_session.h"

#include <algorithm>
#include <utility>

namespace ks::runner {

using State = Job::State;

JobQueue::JobQueue(LibrarySession& library, QObject* parent) : QObject(parent), library_(library) {
    connect(&library, &LibrarySession::contentsChanged, this, [this, path = library.path()]() mutable {
        if (std::exchange(path, library_.path()) == library_.path()) {
            return;
        }
        // In another library, the same ids are other trials.
        for (auto& one : jobs_) {
            if (one.stored()) {
                one.trial->id = 0;
                emit changed(one.id);
            }
        }
    });
}

JobQueue::~JobQueue() {
    for (auto& [id, thread] : threads_) {
        thread.request_stop();
    }
    threads_.clear();
}

const Job* JobQueue::find(int id) const {
    const auto found = std::ranges::find(jobs_, id, &Job::id);
    return found != jobs_.end() ? &*found : nullptr;
}

Job& JobQueue::job(int id) {
    return *std::ranges::find(jobs_, id, &Job::id);
}

bool JobQueue::busy() const {
    return std::ranges::any_of(jobs_, &Job::active);
}

int JobQueue::add(JobPlan plan) {
    plan.noteCommit();
    emit aboutToRearrange();
    jobs_.push_back({.id = ++lastId_, .plan = std::move(plan)});
    emit rearranged();
    startDue();
    return lastId_;
}

void JobQueue::cancel(int id) {
    Job& one = job(id);
    if (one.state == State::Waiting) {
        one.report.verdict = {Outcome::Cancelled, "Cancelled before it started"};
        conclude(one);
    } else if (one.state == State::Running) {
        one.state = State::Cancelling;
        threads_.at(id).request_stop();
        emit changed(id);
    }
}

void JobQueue::cancelAll() {
    for (const auto& one : jobs_) {
        cancel(one.id);
    }
}

void JobQueue::removeFinished() {
    emit aboutToRearrange();
    // A trial that the library refused is held nowhere else.
    std::erase_if(jobs_, [](const Job& one) { return !one.active() && !one.storingFault; });
    emit rearranged();
}

void JobQueue::startDue() {
    for (auto& next : jobs_) {
        // Two jobs on one machine would disturb each other's times.
        const auto isInTheWay = [&](const Job& other) {
            const Target& ours = next.plan.request.target;
            const Target& theirs = other.plan.request.target;
            return threads_.contains(other.id) && ours.sshHost == theirs.sshHost &&
                   ours.slurm == theirs.slurm;
        };
        if (next.state != State::Waiting || std::ranges::any_of(jobs_, isInTheWay)) {
            continue;
        }
        const auto post = [this, id = next.id](const Event& event) {
            const std::scoped_lock lock(mutex_);
            if (arrived_.empty()) {
                QMetaObject::invokeMethod(this, &JobQueue::takeEvents, Qt::QueuedConnection);
            }
            arrived_.emplace_back(id, event);
        };
        threads_.emplace(next.id, [plan = next.plan, post](const std::stop_token& stop) {
            runJob(plan, post, [&] { return stop.stop_requested(); });
        });
        next.state = State::Running;
        emit changed(next.id);
    }
}

// All that has arrived at once, so that a flood of lines costs one repaint.
void JobQueue::takeEvents() {
    std::vector<std::pair<int, Event>> events;
    {
        const std::scoped_lock lock(mutex_);
        events.swap(arrived_);
    }
    std::map<int, int> newLines;
    for (const auto& [id, event] : events) {
        Job& one = job(id);
        one.report.add(event, one.plan);
        const auto* line = std::get_if<LogLine>(&event);
        newLines[id] += line != nullptr ? 1 : 0;
        if (line != nullptr) {
            one.log.push_back(line->text);
        }
        if (std::ssize(one.log) > maxLogLines) {
            one.log.pop_front();
        }
    }
    for (const auto& [id, lines] : newLines) {
        emit logGrew(id, std::min(lines, maxLogLines));
        emit changed(id);
        if (job(id).report.verdict) {
            threads_.erase(id);
            conclude(job(id));
        }
    }
    startDue();
}

void JobQueue::conclude(Job& job) {
    job.trial = trialOf(job.plan, job.report);
    if (job.trial) {
        store(job.id);
        return;
    }
    job.state = State::Finished;
    emit changed(job.id);
    emit finished(job.id);
}

void JobQueue::store(int id) {
    job(id).state = State::Storing;
    emit changed(id);
    library_.perform([trial = *job(id).trial](Library& library) { return library.trials().add(trial); }, this,
                     [this, id](const Result<TrialId>& stored) {
                         Job& one = job(id);
                         one.state = State::Finished;
                         one.trial->id = stored ? *stored : 0;
                         one.storingFault = stored ? std::nullopt : std::optional(stored.error().message);
                         emit changed(id);
                         emit finished(id);
                     });
}

} // namespace ks::runner
