#pragma once

#include "models/catalog/records/manifest.h"
#include "models/library/tables.h"

#include <tuple>

namespace ks {

/// Writes the typed row that stands beside each manifest.
class SummaryWriter {
public:
    explicit SummaryWriter(SQLite::Database& database)
        : writers_{database, database, database, database, database, database} {}

    void put(const Manifest& manifest, std::int64_t id);

private:
    std::tuple<TableWriter<Operation>, TableWriter<Workload>, TableWriter<Implementation>,
               TableWriter<Protocol>, TableWriter<Environment>, TableWriter<RunRecord>>
        writers_;
};

/// Derives every summary again from its manifest, after an upgrade has added columns.
void rebuildSummaries(SQLite::Database& database);

} // namespace ks
