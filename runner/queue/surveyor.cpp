#include "runner/queue/surveyor.h"

#include "models/session/qt_text.h"

#include <algorithm>

namespace ks::runner {

void Surveyor::ask(const Target& target) {
    // An earlier question is left to end by itself, as a remote one may take seconds to.
    for (auto& earlier : threads_) {
        earlier.request_stop();
    }
    target_ = target;
    asking_ = true;
    answer_.reset();
    const auto thread = threads_.emplace(threads_.end());
    *thread = std::jthread([this, target, thread](const std::stop_token& stop) {
        const Survey found = survey(target, [&] { return stop.stop_requested(); });
        const auto deliver = [this, found, thread, stop] {
            const bool wanted = !stop.stop_requested();
            threads_.erase(thread);
            if (wanted) {
                asking_ = false;
                answer_ = found;
                emit changed();
            }
        };
        QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
    });
    emit changed();
}

QString Surveyor::summary(const Target& target, HarnessKind harness) const {
    const Survey* found = answerOf(target);
    if (found == nullptr) {
        return asking(target) ? tr("Looking for GPUs on %1…").arg(shown(target.label())) : QString();
    }
    std::vector<std::string> names;
    for (const auto& device : found->gpus.devices) {
        if (std::ranges::count(names, device.name) == 0) {
            names.push_back(device.name);
        }
    }
    const auto gpus = found->gpus.reason.value_or(counted(std::ssize(found->gpus.devices), "GPU") + " on " +
                                                  target.label() + ": " + joined(names, ", "));
    return shown(
        joined({gpus,
                found->reached && !found->has(harness) ? missingHarness(target, harness, found->unfit) : ""},
               ". ") +
        ".");
}

} // namespace ks::runner
