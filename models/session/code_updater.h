#pragma once

#include "models/library/code_store.h"
#include "models/session/updater.h"

namespace ks {

/// Downloads runs' source files, and keeps them in the library.
class CodeUpdater : public Updater {
    Q_OBJECT
public:
    using Updater::Updater;

    /// It stops at the first failure, and keeps what came before. finished() follows the keeping.
    void start(const std::vector<RunCode>& wanted);
};

} // namespace ks
