#include "models/catalog/import_entry.h"

namespace ks {

std::vector<ImportEntry> batchStarts(std::span<const ImportEntry> imports) {
    std::vector<ImportEntry> starts;
    for (const auto& entry : imports) {
        if (starts.empty() || starts.back().batch != entry.batch) {
            starts.push_back(entry);
        }
    }
    return starts;
}

std::string catalogAdvice(const std::optional<Instant>& catalogDate) {
    return catalogDate
               ? fmt::format("The catalog of {} lacks it; a newer one may have it", catalogDate->date())
               : "Import the catalog";
}

} // namespace ks
