#pragma once

#include "models/session/latest_job.h"

#include <QTest>

namespace ks::test {

/// Runs the event loop until every search, sort and plot that was asked for has answered.
inline void awaitAnswers() {
    if (!QTest::qWaitFor([] { return !LatestJob::anyRunning(); }, 120'000)) {
        throw std::runtime_error("background work never answered");
    }
}

} // namespace ks::test
