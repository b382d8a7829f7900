// Serving results in a library. A manifest is stored once, and each import that brings it lists it.
#pragma once

#include "models/serving/serving_records.h"

#include <span>

namespace SQLite {
class Database;
}

namespace ks {

struct ServingArrival {
    std::int64_t runsAdded = 0;
    bool isNews = false; ///< Also where only a run's listing differs.
};

/// Stores the manifests that are new, and mends those that are damaged. `catalogDate` is their export's.
ServingArrival storeServing(SQLite::Database& database, std::span<const ServingManifest> manifests,
                            const std::optional<Instant>& catalogDate);

void listServing(SQLite::Database& database, std::span<const ServingManifest> manifests, std::int64_t import);

/// Removes the manifests that no other import lists.
void removeServing(SQLite::Database& database, std::int64_t import);

/// Each with its listing in the newest catalog that has it. One that is damaged is left out.
std::vector<ServingManifest> loadServing(SQLite::Database& database);

} // namespace ks
