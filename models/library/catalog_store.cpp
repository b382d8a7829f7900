#include "models/library/catalog_store.h"

#include "models/base/json_parser.h"
#include "models/base/memory.h"
#include "models/catalog/digest_checks.h"
#include "models/library/connection.h"
#include "models/library/definition_rows.h"
#include "models/library/serving_tables.h"
#include "models/library/tables.h"
#include "models/serving/cohorts.h"

namespace ks {
namespace {

std::string storedJson(SQLite::Database& database, const Digest& digest) {
    SQLite::Statement select(database, "SELECT json FROM manifests WHERE digest = ?");
    bindValue(select, 1, digest);
    return select.executeStep() ? select.getColumn(0).getString() : "";
}

/// Returns how many there are.
std::int64_t hashAgain(SQLite::Database& database, const std::string& table, std::vector<Digest>& failed) {
    std::int64_t count = 0;
    JsonParser parser;
    SQLite::Statement select(database, "SELECT digest, json FROM " + table + " ORDER BY rowid");
    for (; select.executeStep(); ++count) {
        Digest stated;
        readValue(select.getColumn(0), stated);
        const auto root = parser.parse(select.getColumn(1).getString());
        if (!root || findDuplicateKey(**root) != nullptr || Digest::of(hashedBytes(**root)) != stated) {
            failed.push_back(stated);
        }
    }
    return count;
}

} // namespace

Result<SnapshotPtr> CatalogStore::snapshot() const {
    auto snapshot =
        database_->reading([&] { return std::make_shared<const Snapshot>(loadRecords(*database_)); });
    returnFreedMemory();
    return snapshot;
}

Result<ServingPtr> CatalogStore::serving() const {
    return database_->reading([&] {
        return std::make_shared<const ServingResults>(loadServing(*database_), loadTable<Source>(*database_));
    });
}

Result<std::string> CatalogStore::manifestJson(const Digest& digest) const {
    return database_->guarded([&] { return storedJson(*database_, digest); });
}

Result<RunManifests> CatalogStore::manifestsOf(const Run& run) const {
    return database_->guarded([&] {
        const auto load = [&](const Digest& digest) {
            auto json = storedJson(*database_, digest);
            return json.empty() ? std::nullopt : std::optional(StoredManifest::from(std::move(json)));
        };
        const RunRecord& record = *run.record;
        RunManifests manifests{load(record.digest),   load(record.protocol), load(record.environment),
                               load(record.workload), std::nullopt,          load(record.implementation)};
        if (const Workload* workload = ownWorkload(run, manifests)) {
            manifests.operation = load(workload->operation);
        }
        return manifests;
    });
}

Result<ProblemDefinition> CatalogStore::definitionOf(const std::string& problem,
                                                     const Operation* operation) const {
    return database_->guarded([&] {
        auto definition = loadDefinition(*database_, problem).value_or(ProblemDefinition{{problem}});
        if (!definition.description && operation != nullptr) {
            const auto manifest = StoredManifest::from(storedJson(*database_, operation->digest)).decoded;
            definition.description = manifest ? manifest->description : std::nullopt;
        }
        return definition;
    });
}

Result<Verification> CatalogStore::verify() const {
    return database_->guarded([&] {
        checkSoundness(*database_);
        Verification result;
        result.checked = hashAgain(*database_, "manifests", result.failed);
        result.servingChecked = hashAgain(*database_, "serving_manifests", result.failed);
        return result;
    });
}

Result<std::string> CatalogStore::stamp() const {
    return database_->guarded([&] { return loadRecordsStamp(*database_); });
}

Result<Done> CatalogStore::noteRefresh(const std::string& problem) {
    return database_->writing([&] {
        execute(*database_, "REPLACE INTO board_refreshes VALUES (?, ?)", problem,
                Instant::at(currentTime()));
        return Done();
    });
}

Result<std::set<std::string>> CatalogStore::problemsRefreshedSince(Time time) const {
    return database_->reading([&] {
        SQLite::Statement select(*database_, "SELECT problem FROM board_refreshes WHERE refreshed_at > ?");
        bindValue(select, 1, Instant::at(time));
        std::set<std::string> problems;
        while (select.executeStep()) {
            problems.insert(select.getColumn(0).getString());
        }
        return problems;
    });
}

} // namespace ks
