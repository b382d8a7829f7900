#include "models/session/code_updater.h"

#include "models/online/code_download.h"

namespace ks {

void CodeUpdater::start(const std::vector<RunCode>& wanted) {
    if (!begin()) {
        return;
    }
    download([this, wanted, site = library().notebook()->setting(Setting::SiteAddress).value_or("")](
                 const Monitor& monitor) {
        std::vector<Result<PublishedCode>> files;
        for (const auto& code : wanted) {
            if (!files.emplace_back(downloadCode(site, code, FetchLimits().patience, monitor))) {
                break;
            }
        }
        const auto keep = [files](Library& store) {
            Result<Done> done = Done();
            for (auto file = files.begin(); done && file != files.end(); ++file) {
                done = *file ? store.code().keep(**file) : file->error();
            }
            return done;
        };
        return [this, keep] {
            library().perform(keep, this, [this](const Result<Done>& done) {
                end({});
                if (!done) {
                    emit problemFound(done.error());
                }
            });
        };
    });
}

} // namespace ks
