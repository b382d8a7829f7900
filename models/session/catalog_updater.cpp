#include "models/session/catalog_updater.h"

#include "models/library/catalog_store.h"
#include "models/online/catalog_download.h"

namespace ks {

void CatalogUpdater::start() {
    if (!begin()) {
        return;
    }
    const auto downloadUnlessAmong = [this](const Result<std::vector<ImportEntry>>& imports) {
        if (!imports) {
            finish(imports.error());
            return;
        }
        const CatalogRequest request{library().notebook()->setting(Setting::CatalogAddress).value_or(""),
                                     *imports};
        download([this, request](const Monitor& monitor) {
            return [this, result = downloadCatalog(request, monitor)] { finish(result); };
        });
    };
    library().perform([](const Library& library) { return library.catalog().imports(); }, this,
                      downloadUnlessAmong);
}

void CatalogUpdater::finish(const Result<CatalogDownload>& result) {
    if (!result) {
        end(tr("The catalog could not be downloaded"));
        emit problemFound(result.error());
    } else if (result->outcome == CatalogDownload::Outcome::UpToDate) {
        end(tr("The library already has the newest catalog"));
    } else {
        end({});
        library().import({result->input});
    }
}

} // namespace ks
