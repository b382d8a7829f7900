#include "models/items/latest_job.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace ks {
namespace {
int running = 0; ///< The window's thread counts them.
}

bool LatestJob::anyRunning() {
    return running > 0;
}

void LatestJob::start(std::function<std::function<void()>()> task) {
    ++running;
    awaited_ = *number_;
    QThreadPool::globalInstance()->start([this, task = std::move(task), number = number_, mine = awaited_,
                                          application = QCoreApplication::instance()] {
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

std::shared_ptr<const void> releasedOnWorker(std::shared_ptr<const void> object) {
    const void* address = object.get();
    return {address, [object = std::move(object)](const void* /*address*/) mutable {
                if (auto* pool = QThreadPool::globalInstance()) {
                    pool->start([holder = std::make_shared<std::shared_ptr<const void>>(std::move(object))] {
                        holder->reset();
                    });
                }
            }};
}

} // namespace ks
