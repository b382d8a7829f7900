#pragma once

#include "models/base/byte_source.h"
#include "models/catalog/import_entry.h"
#include "models/online/fetch.h"

namespace ks {

struct CatalogRequest {
    std::string address;               ///< Of `latest.json`.
    std::vector<ImportEntry> imported; ///< To tell whether the library has that export already.
    std::chrono::milliseconds patience = FetchLimits().patience;
};

struct CatalogDownload {
    enum class Outcome { Downloaded, UpToDate, Cancelled };

    Outcome outcome = Outcome::Cancelled;
    Input input; ///< Once downloaded, it holds the export, with its size and SHA-256 checked.
};

/// Blocks, as fetch() does, and touches no file.
Result<CatalogDownload> downloadCatalog(const CatalogRequest& request, const Monitor& monitor = {});

} // namespace ks
