#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace ks {

/// A thread that does the second half of some work, in order, while its owner goes on with the first. It
/// starts with the first task. Declare it after all that its tasks use, so that it ends before them.
class SideThread {
public:
    /// Waits while a few tasks are queued. Throws what an earlier one threw, after which none is run.
    void add(std::function<void()> task);
    /// Waits for all. Throws likewise.
    void await();

private:
    void work(const std::stop_token& stop);
    void awaitAtMost(std::size_t tasks, std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::function<void()>> tasks_; ///< The first is running.
    std::exception_ptr failure_;
    std::jthread thread_;
};

} // namespace ks
