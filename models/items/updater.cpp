#include "models/items/updater.h"

namespace ks {

Updater::~Updater() {
    cancel();
    thread_.waitForDone();
}

bool Updater::begin() {
    if (std::exchange(downloading_, true)) {
        return false;
    }
    stop_ = {};
    emit started();
    return true;
}

void Updater::download(std::function<std::function<void()>(const Monitor&)> work) {
    thread_.start([this, work = std::move(work), stop = stop_.get_token()] {
        int lastPercent = -1;
        const auto progress = [&](double fraction) {
            const int percent = static_cast<int>(fraction * 100);
            if (std::exchange(lastPercent, percent) != percent) {
                QMetaObject::invokeMethod(this, [this, percent] { emit progressed(percent); });
            }
        };
        QMetaObject::invokeMethod(this, [this, stop, finish = work({stop, progress})] {
            stop.stop_requested() ? end(tr("Cancelled. The library is as it was")) : finish();
        });
    });
}

void Updater::end(const QString& message) {
    downloading_ = false;
    emit finished(message);
}

} // namespace ks
