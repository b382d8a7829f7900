#include "runner/queue/job_queue.h"

#include "models/session/library_session.h"

#include <algorithm>

namespace ks::runner {

using State = Job::State;

JobQueue::JobQueue(LibrarySession& library, QObject* parent) : QObject(parent), library_(library) {
    connect(&library, &LibrarySession::contentsChanged, this, [this, path = library.path()]() mutable {
        if (std::exchange(path, library_.path()) != library_.path()) {
            leaveLibrary();
        }
    });
}

JobQueue::~JobQueue() {
    for (auto& [id, thread] : threads_) {
        thread.request_stop();
    }
    threads_.clear();
}

// In another library, the same ids are other trials and sweeps.
void JobQueue::leaveLibrary() {
    cancelWhere([](const Job& one) { return one.plan.inSweep.has_value(); }, false);
    sweeps_.clear();
    for (auto& one : jobs_) {
        one.kept = {};
        one.plan.inSweep.reset();
        one.plan.inspectedTrial.reset();
        emit changed(one.id);
    }
}

const Job* JobQueue::find(int id) const {
    const auto found = std::ranges::find(jobs_, id, &Job::id);
    return found != jobs_.end() ? &*found : nullptr;
}

Job& JobQueue::job(int id) {
    return *std::ranges::find(jobs_, id, &Job::id);
}

bool JobQueue::busy() const {
    return sweepsBeginning_ > 0 || std::ranges::any_of(jobs_, &Job::active);
}

bool JobQueue::isRunning(SweepId sweep) const {
    return std::ranges::any_of(jobs_, [sweep](const Job& one) { return one.active() && one.isOf(sweep); });
}

const SweepPlan* JobQueue::planOf(SweepId sweep) const {
    const auto found = sweeps_.find(sweep);
    return found != sweeps_.end() ? &found->second : nullptr;
}

int JobQueue::add(JobPlan plan) {
    emit aboutToRearrange();
    jobs_.push_back({.id = ++lastId_, .plan = std::move(plan)});
    emit rearranged();
    startDue();
    return lastId_;
}

void JobQueue::add(const SweepPlan& plan) {
    ++sweepsBeginning_;
    library_.perform([plan](Library& library) { return beginSweep(library, plan); }, this,
                     [this, plan](const Result<Sweep>& sweep) {
                         --sweepsBeginning_;
                         if (!sweep) {
                             emit sweepRefused(sweep.error());
                             return;
                         }
                         if (!isRunning(sweep->id)) {
                             emit aboutToRearrange();
                             for (auto& variant :
                                  sweeps_.insert_or_assign(sweep->id, plan).first->second.jobsLeft(*sweep)) {
                                 jobs_.push_back({.id = ++lastId_, .plan = std::move(variant)});
                             }
                             emit rearranged();
                             startDue();
                         }
                         emit sweepBegan(*sweep);
                     });
}

void JobQueue::cancelWhere(const std::function<bool(const Job&)>& chosen, bool runningToo) {
    std::optional<int> last;
    for (auto& one : jobs_) {
        if (one.state == State::Waiting && chosen(one)) {
            one.report.verdict = {Outcome::Cancelled, "Cancelled before it started"};
            one.state = State::Finished;
            last = one.id;
        } else if (one.state == State::Running && runningToo && chosen(one)) {
            one.state = State::Cancelling;
            threads_.at(one.id).request_stop();
            emit changed(one.id);
        }
    }
    // Once for them all, as a sweep may have a thousand.
    if (last) {
        emit changed(*last);
        emit finished(*last);
    }
}

void JobQueue::cancel(int id) {
    cancelWhere([id](const Job& one) { return one.id == id; }, true);
}

void JobQueue::cancelSweep(SweepId sweep) {
    cancelWhere([sweep](const Job& one) { return one.isOf(sweep); }, true);
}

void JobQueue::cancelAll() {
    cancelWhere([](const Job&) { return true; }, true);
}

void JobQueue::removeFinished() {
    emit aboutToRearrange();
    // A trial that the library refused is held nowhere else.
    std::erase_if(jobs_, [](const Job& one) { return !one.active() && !one.storingFault; });
    emit rearranged();
}

void JobQueue::startDue() {
    std::vector<const JobPlan*> running;
    running.reserve(threads_.size());
    for (const auto& [id, thread] : threads_) {
        running.push_back(&job(id).plan);
    }
    for (auto& next : jobs_) {
        const auto device = next.state == State::Waiting ? freeDeviceFor(next.plan, running) : std::nullopt;
        if (!device) {
            continue;
        }
        const auto post = [this, id = next.id](News news) {
            const std::scoped_lock lock(mutex_);
            if (arrived_.empty()) {
                QMetaObject::invokeMethod(this, &JobQueue::takeNews, Qt::QueuedConnection);
            }
            arrived_.emplace_back(id, std::move(news));
        };
        next.plan.request.device = *device;
        threads_.emplace(next.id, [plan = next.plan, post](const std::stop_token& stop) {
            post(runJob(plan, post, [&] { return stop.stop_requested(); }));
        });
        running.push_back(&next.plan);
        next.state = State::Running;
        emit changed(next.id);
    }
}

// All that has arrived at once, so that a flood of lines costs one repaint.
void JobQueue::takeNews() {
    std::vector<std::pair<int, News>> all;
    {
        const std::scoped_lock lock(mutex_);
        all.swap(arrived_);
    }
    std::map<int, int> newLines;
    for (auto& [id, news] : all) {
        Job& one = job(id);
        const auto* event = std::get_if<Event>(&news);
        event != nullptr ? one.report.add(*event, one.plan)
                         : one.report.end(std::get<JobEnding>(std::move(news)));
        const auto* line = std::get_if<LogLine>(event);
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
    if (hasAnythingToKeep(job.plan, job.report)) {
        store(job.id);
    } else {
        job.state = State::Finished;
        emit changed(job.id);
        emit finished(job.id);
    }
    if (job.plan.inSweep && haltsItsSweep(job.report)) {
        cancelWhere([sweep = job.plan.inSweep->sweep](const Job& one) { return one.isOf(sweep); }, false);
    }
}

void JobQueue::store(int id) {
    job(id).state = State::Storing;
    emit changed(id);
    library_.perform([plan = job(id).plan,
                      report = job(id).report](Library& library) { return keepJob(library, plan, report); },
                     this,
                     [this, id](const Result<KeptJob>& kept) {
                         Job& one = job(id);
                         one.state = State::Finished;
                         one.kept = kept ? *kept : KeptJob();
                         const bool lostMuch =
                             !kept && (makesATrial(one.plan, one.report) || one.report.profile);
                         one.storingFault = lostMuch ? std::optional(kept.error().message) : std::nullopt;
                         emit changed(id);
                         emit finished(id);
                     });
}

} // namespace ks::runner
