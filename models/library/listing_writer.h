#pragma once

#include "models/library/manifest_writer.h"

namespace ks {

/// Stores what one import states beside its manifests: pages, and the columns of an export. An older export
/// never overwrites what a newer one said, so that it can't undo a retraction.
class ListingWriter {
public:
    ListingWriter(SQLite::Database& database, ManifestWriter& manifests, std::int64_t import)
        : database_(database), manifests_(manifests), import_(import) {}

    void addPage(const RunPage& page);
    /// A known run's listing is held back until the export's date shows whether it is the newer one.
    void addListing(const RunListing& listing);
    void addCatalog(const CatalogColumns& catalog);
    /// Unless the library has it.
    void addProject(const Project& project) { projects_.put(project, OnConflict::Keep); }
    /// After the file's last record.
    void finish();

    const std::optional<Instant>& catalogDate() const { return catalogDate_; }
    bool isNewerCatalog() const { return isNewerCatalog_; }

private:
    template <class T>
    void putAll(const std::vector<T>& records, OnConflict conflict);
    RunListing withKnownSource(RunListing listing);
    bool isListedAfter(const Digest& run, const Instant& date);
    void rememberReplacedListings();

    SQLite::Database& database_;
    ManifestWriter& manifests_;
    std::int64_t import_;
    TableWriter<Project> projects_{database_};
    TableWriter<RunListing> listings_{database_};
    std::vector<RunListing> waiting_;
    std::optional<Instant> catalogDate_;
    bool isNewerCatalog_ = false;
};

} // namespace ks
