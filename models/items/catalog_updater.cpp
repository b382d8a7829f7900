#include "models/items/catalog_updater.h"

#include "models/online/catalog_download.h"

namespace ks {

CatalogUpdater::~CatalogUpdater() {
    cancel();
    thread_.waitForDone();
}

void CatalogUpdater::start() {
    if (std::exchange(downloading_, true)) {
        return;
    }
    stop_ = {};
    emit started();
    library_.perform([](const Library& library) { return library.imports(); }, this,
                     [this](const Result<std::vector<ImportEntry>>& imports) {
                         imports ? download(*imports) : finish(imports.error());
                     });
}

void CatalogUpdater::download(const std::vector<ImportEntry>& imported) {
    const CatalogRequest request{library_.notebook()->setting(Setting::CatalogAddress).value_or(""),
                                 imported};
    thread_.start([this, request, stop = stop_.get_token()] {
        int lastPercent = -1;
        const auto progress = [&](double fraction) {
            const int percent = static_cast<int>(fraction * 100);
            if (std::exchange(lastPercent, percent) != percent) {
                QMetaObject::invokeMethod(this, [this, percent] { emit progressed(percent); });
            }
        };
        QMetaObject::invokeMethod(
            this, [this, result = downloadCatalog(request, {stop, progress})] { finish(result); });
    });
}

void CatalogUpdater::finish(const Result<CatalogDownload>& result) {
    using enum CatalogDownload::Outcome;
    downloading_ = false;
    if (!result) {
        emit finished(tr("The catalog could not be downloaded"));
        emit problemFound(result.error());
    } else if (result->outcome == Cancelled || stop_.stop_requested()) {
        emit finished(tr("Cancelled. The library is as it was"));
    } else if (result->outcome == UpToDate) {
        emit finished(tr("The library already has the newest catalog"));
    } else {
        emit finished({});
        library_.import({result->input});
    }
}

} // namespace ks
