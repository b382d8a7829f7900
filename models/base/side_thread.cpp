#include "models/base/side_thread.h"

#include <utility>

namespace ks {

void SideThread::add(std::function<void()> task) {
    // Enough that neither thread waits whenever the other has a slow stretch.
    constexpr std::size_t mostQueued = 6;
    std::unique_lock lock(mutex_);
    awaitAtMost(mostQueued - 1, lock);
    tasks_.push_back(std::move(task));
    if (!thread_.joinable()) {
        thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    }
    changed_.notify_all();
}

void SideThread::await() {
    std::unique_lock lock(mutex_);
    awaitAtMost(0, lock);
}

void SideThread::awaitAtMost(std::size_t tasks, std::unique_lock<std::mutex>& lock) {
    changed_.wait(lock, [&] { return tasks_.size() <= tasks || failure_; });
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

void SideThread::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!failure_ && changed_.wait(lock, stop, [&] { return !tasks_.empty(); }) &&
           !stop.stop_requested()) {
        auto task = std::move(tasks_.front());
        std::exception_ptr failure;
        lock.unlock();
        try {
            std::exchange(task, nullptr)();
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        failure_ = failure;
        tasks_.pop_front();
        changed_.notify_all();
    }
}

} // namespace ks
