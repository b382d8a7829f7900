#include "models/session/latest_job.h"

#include <QCoreApplication>
#include <QThreadPool>
#include <sys/resource.h>
#include <unistd.h>

#include <mutex>

namespace ks {
namespace {
int running = 0; ///< The window's thread counts them.

/// Not Qt's global pool, for whose threads the window waits when it paints or converts a large image.
Q_GLOBAL_STATIC(QThreadPool, workers)
} // namespace

bool LatestJob::anyRunning() {
    return running > 0;
}

void LatestJob::start(std::function<std::function<void()>()> task) {
    ++running;
    awaited_ = *number_;
    // Their answers go to the application, which must not end before them.
    static std::once_flag once;
    std::call_once(
        once, qAddPostRoutine, +[] { workers->waitForDone(); });
    workers->start([this, task = std::move(task), number = number_, mine = awaited_,
                    application = QCoreApplication::instance()] {
        yieldToWindow();
        QMetaObject::invokeMethod(application,
                                  [this, number, mine, answer = *number == mine ? task() : nullptr] {
                                      --running;
                                      if (*number == mine) {
                                          awaited_ = -1;
                                          answer();
                                      }
                                  });
    });
}

void yieldToWindow() {
#ifdef __linux__
    // Here each thread has its own niceness, and QThread's priorities do nothing.
    static const int ofWindow = getpriority(PRIO_PROCESS, static_cast<id_t>(getpid()));
    setpriority(PRIO_PROCESS, 0, ofWindow + 5); // 0 is the calling thread.
#endif
}

std::shared_ptr<const void> releasedOnWorker(std::shared_ptr<const void> object) {
    const void* address = object.get();
    return {address, [object = std::move(object)](const void* /*address*/) mutable {
                if (QThreadPool* pool = workers) {
                    pool->start([holder = std::make_shared<std::shared_ptr<const void>>(std::move(object))] {
                        holder->reset();
                    });
                }
            }};
}

} // namespace ks
