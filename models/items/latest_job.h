#pragma once

#include <atomic>
#include <functional>
#include <memory>

namespace ks {

/// Work of which only the newest answer matters, such as a search while the user types. Small work is done at
/// once. Large work goes to a worker, and is dropped if other work follows it or this object goes.
class LatestJob {
public:
    LatestJob() = default;
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;
    ~LatestJob() { cancel(); }

    /// `size` counts the runs or rows. `work` must own all that it reads; `then` takes its result on this
    /// thread.
    template <class Work, class Then>
    void run(std::size_t size, const Work& work, const Then& then) {
        cancel();
        if (size <= mostAtOnce) {
            then(work());
            return;
        }
        start([work, then]() -> std::function<void()> {
            return [then, result = std::make_shared<decltype(work())>(work())] { then(std::move(*result)); };
        });
    }
    void cancel() { ++*number_; }
    /// Whether an answer is awaited.
    bool pending() const { return awaited_ == *number_; }

    /// Of any job.
    static bool anyRunning();
    /// This many take a few milliseconds. Tests lower it, to send a small library down the other path.
    static inline std::size_t mostAtOnce = 20'000;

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
