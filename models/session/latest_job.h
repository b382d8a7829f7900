#pragma once

#include <atomic>
#include <functional>
#include <memory>

namespace ks {

/// Work of which only the newest answer matters, such as a search while the user types. It goes to a worker
/// whatever its size, and is dropped if other work follows it or this object goes.
class LatestJob {
public:
    LatestJob() = default;
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;
    ~LatestJob() { cancel(); }

    /// `work` must own all that it reads. `then` takes its result later, from this thread's event loop.
    template <class Work, class Then>
    void run(const Work& work, const Then& then) {
        cancel();
        start([work, then]() -> std::function<void()> {
            return [then, result = std::make_shared<decltype(work())>(work())] { then(std::move(*result)); };
        });
    }
    void cancel() { ++*number_; }
    /// Whether an answer is awaited.
    bool pending() const { return awaited_ == *number_; }

    /// Of any job.
    static bool anyRunning();

private:
    void start(std::function<std::function<void()>()> task);

    std::shared_ptr<std::atomic<int>> number_ = std::make_shared<std::atomic<int>>(0);
    int awaited_ = -1;
};

/// For a worker to call: from now on, it and the threads that it starts give way to the window's thread.
void yieldToWindow();

/// Whoever lets go of `object` last, it is destroyed on a worker. A large snapshot takes a second to free.
std::shared_ptr<const void> releasedOnWorker(std::shared_ptr<const void> object);

} // namespace ks
