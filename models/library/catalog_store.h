#pragma once

#include "models/catalog/import_entry.h"
#include "models/catalog/records/stored_manifest.h"
#include "models/catalog/snapshot.h"
#include "models/library/library.h"

#include <set>

namespace ks {

class Connection;
class ServingResults;

struct Verification {
    std::int64_t checked = 0;
    std::int64_t servingChecked = 0;
    std::vector<Digest> failed;
};

/// The published records of a library, and the imports that brought them.
class CatalogStore {
public:
    explicit CatalogStore(Connection& database) : database_(&database) {}

    Result<SnapshotPtr> snapshot() const;
    /// Changes whenever snapshot() would.
    Result<std::string> stamp() const;

    /// They are in no snapshot, but change only when the stamp does.
    Result<std::shared_ptr<const ServingResults>> serving() const;
    Result<RunManifests> manifestsOf(const Run& run) const;
    /// The stored text; empty if the library lacks it.
    Result<std::string> manifestJson(const Digest& digest) const;
    /// With the description of `operation`, which may be null, where no folder or reply has given one.
    Result<ProblemDefinition> definitionOf(const std::string& problem, const Operation* operation) const;
    /// Hashes every stored manifest again.
    Result<Verification> verify() const;

    /// Records that a problem of the leaderboard was downloaded just now.
    Result<Done> noteRefresh(const std::string& problem);
    Result<std::set<std::string>> problemsRefreshedSince(Time time) const;

    // In import_history.cpp.
    /// Oldest first.
    Result<std::vector<ImportEntry>> imports() const;
    Result<SnapshotPtr> snapshotBefore(std::int64_t import) const;
    /// Removes the records that no other import brought, and returns how many runs went. It keeps the
    /// import's trials and notes, because they can't be downloaded again.
    Result<std::int64_t> removeImport(std::int64_t id);

private:
    Connection* database_;
};

} // namespace ks
