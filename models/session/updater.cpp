#include "models/session/updater.h"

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

void Updater::download(std::function<std::function<void()>(const Monitor&)> work, OnCancel onCancel) {
    thread_.start([this, work = std::move(work), onCancel, stop = stop_.get_token()] {
        int lastPercent = -1;
        const auto progress = [&](double fraction) {
            const int percent = static_cast<int>(fraction * 100);
            if (std::exchange(lastPercent, percent) != percent) {
                QMetaObject::invokeMethod(this, [this, percent] { emit progressed(percent); });
            }
        };
        std::function<void()> finish;
        try {
            finish = work({stop, progress});
        } catch (const Cancelled&) {
            finish = nullptr;
        }
        QMetaObject::invokeMethod(this, [this, stop, onCancel, finish] {
            const bool discarded = !finish || (stop.stop_requested() && onCancel == OnCancel::Discard);
            discarded ? end(tr("Cancelled. The library is as it was")) : finish();
        });
    });
}

void Updater::end(const QString& message) {
    downloading_ = false;
    emit finished(message);
}

} // namespace ks
