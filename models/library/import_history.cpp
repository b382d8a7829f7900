// What each import brought, so that it can be listed, looked behind and removed.
#include "models/formats/catalog_export.h"
#include "models/library/board_rows.h"
#include "models/library/catalog_store.h"
#include "models/library/connection.h"
#include "models/library/serving_tables.h"
#include "models/library/tables.h"

#include <unordered_map>

namespace ks {
namespace {

/// The listings that an import replaced, or those that it and later ones did, oldest last.
std::vector<RunListing> replacedListings(SQLite::Database& database, std::string_view condition) {
    return selectRecords<RunListing>(database, "replaced_listings",
                                     fmt::format("{} ORDER BY import DESC", condition));
}

/// A replaced listing goes back, unless a later export has stated that run's columns again.
void restoreListings(SQLite::Database& database, std::int64_t id) {
    const auto nextExport = fmt::format("(SELECT min(import) FROM import_manifests m WHERE m.manifest = "
                                        "mine.manifest AND m.import > ?1 AND {})",
                                        broughtWith(Brought::Columns));
    execute(database,
            fmt::format("UPDATE OR REPLACE replaced_listings AS mine SET import = {0} "
                        "WHERE import = ?1 AND {0} IS NOT NULL",
                        nextExport),
            id);
    execute(database,
            fmt::format("REPLACE INTO run_listings (manifest, {0}) "
                        "SELECT manifest, {0} FROM replaced_listings WHERE import = ?",
                        joined(ColumnNames::of<RunListing>(), ", ")),
            id);
    execute(database, "DELETE FROM replaced_listings WHERE import = ?", id);
}

void deleteWhatNoImportBrought(SQLite::Database& database) {
    const auto sweep = [&](std::initializer_list<std::string_view> tables, Brought what) {
        for (const auto table : tables) {
            database.exec(
                fmt::format("DELETE FROM {} WHERE {} NOT IN (SELECT manifest FROM import_manifests WHERE {})",
                            table, table == "manifests" ? "id" : "manifest", broughtWith(what)));
        }
    };
    sweep({"run_pages"}, Brought::Page);
    sweep({"run_listings", "replaced_listings", "operation_listings", "implementation_listings",
           "implementation_slugs"},
          Brought::Columns);
    sweep({"runs", "environments", "protocols", "implementations", "workloads", "operations", "manifests"},
          Brought::Manifest);
}

} // namespace

Result<std::vector<ImportEntry>> CatalogStore::imports() const {
    return database_->reading([&] {
        SQLite::Statement select(*database_, R"sql(
            WITH links AS (
                SELECT import, manifest IN (SELECT manifest FROM runs) AS is_run,
                       count(*) OVER (PARTITION BY manifest) = 1 AS alone
                FROM import_manifests),
            counts AS (
                SELECT import, count(*) AS manifests, sum(is_run) AS runs, sum(is_run AND alone) AS own
                FROM links GROUP BY import)
            SELECT id, coalesce(batch, id), file, imported_at, catalog_date, manifests, runs, own,
                   read_whole_by IS ?
            FROM imports LEFT JOIN counts ON import = id ORDER BY id)sql");
        bindValue(select, 1, CatalogExportReader::revision);
        std::vector<ImportEntry> entries;
        while (select.executeStep()) {
            auto& entry = entries.emplace_back();
            readRow(select, entry.id, entry.batch, entry.file, entry.importedAt, entry.catalogDate,
                    entry.manifests, entry.runs, entry.runsOnlyHere, entry.readWhole);
        }
        return entries;
    });
}

Result<SnapshotPtr> CatalogStore::snapshotBefore(std::int64_t import) const {
    return database_->reading([&] {
        Records records = loadRecords(*database_, import);
        std::unordered_map<Digest, RunListing> earlier;
        for (const auto& listing : replacedListings(*database_, fmt::format("import >= {}", import))) {
            earlier[listing.digest] = listing;
        }
        for (auto& listing : records.catalog.runs) {
            if (const auto found = earlier.find(listing.digest); found != earlier.end()) {
                listing = found->second;
            }
        }
        return std::make_shared<const Snapshot>(std::move(records));
    });
}

Result<std::int64_t> CatalogStore::removeImport(std::int64_t id) {
    return database_->writing([&] {
        checkSoundness(*database_);
        const auto countRuns = [&] { return database_->execAndGet("SELECT count(*) FROM runs").getInt64(); };
        const std::int64_t before = countRuns();
        if (execute(*database_, "DELETE FROM imports WHERE id = ?", id) == 0) {
            throw Refusal(fmt::format("the library has no import number {}", id));
        }
        restoreListings(*database_, id);
        removeLeaderboard(*database_, id);
        removeServing(*database_, id);
        execute(*database_, "DELETE FROM import_manifests WHERE import = ?", id);
        deleteWhatNoImportBrought(*database_);
        return before - countRuns();
    });
}

} // namespace ks
