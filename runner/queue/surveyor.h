#pragma once

#include "runner/jobs/transport.h"

#include <QObject>

#include <list>
#include <thread>

namespace ks::runner {

/// Asks a target what it has, off the window's thread. Only the last question is answered.
class Surveyor : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    void ask(const Target& target);
    const Target& target() const { return target_; }
    bool asking(const Target& target) const { return asking_ && target == target_; }
    /// Null unless that is the target that was last asked, and it has answered.
    const Survey* answerOf(const Target& target) const {
        return answer_ && target == target_ ? &*answer_ : nullptr;
    }
    /// Its GPUs, and what it lacks for that harness. Empty until it is asked.
    QString summary(const Target& target, HarnessKind harness) const;

signals:
    void changed();

private:
    Target target_;
    bool asking_ = false;
    std::optional<Survey> answer_;
    std::list<std::jthread> threads_;
};

} // namespace ks::runner
