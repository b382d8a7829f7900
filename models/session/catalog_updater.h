#pragma once

#include "models/session/updater.h"

namespace ks {

struct CatalogDownload;

/// Fetches the newest catalog.
class CatalogUpdater : public Updater {
    Q_OBJECT
public:
    using Updater::Updater;

    void start();

private:
    void finish(const Result<CatalogDownload>& result);
};

} // namespace ks
