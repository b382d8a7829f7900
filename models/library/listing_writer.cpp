#include "models/library/listing_writer.h"

#include "models/formats/bundle_tables.h"

#include <algorithm>

namespace ks {
namespace {

/// Two pages of one run give the same result in either order. A rank only grows as others enter.
RunPage mergedPages(RunPage page, const RunPage& other) {
    for (const auto& text : pageTexts) {
        page.*text.second = std::max(page.*text.second, other.*text.second);
    }
    // Of two keys that disagree the new one stands, so that a good page mends a bad one.
    if (other.keyPrefix && other.keyPrefix->starts_with(page.keyPrefix.value_or(""))) {
        page.keyPrefix = other.keyPrefix;
    }
    page.rank = std::max(page.rank, other.rank);
    page.retracted = page.retracted || other.retracted;
    page.superseded = page.superseded || other.superseded;
    return page;
}

} // namespace

template <class T>
void ListingWriter::putAll(const std::vector<T>& records, OnConflict conflict) {
    if (records.empty()) {
        return;
    }
    TableWriter<T> writer(database_);
    for (const auto& record : records) {
        if constexpr (requires { record.digest; }) {
            writer.put(record, conflict, manifests_.markBrought(record.digest, Brought::Columns).id);
        } else {
            writer.put(record, conflict);
        }
    }
}

void ListingWriter::addPage(const RunPage& page) {
    const auto id = manifests_.markBrought(page.digest, Brought::Page).id;
    const auto earlier = loadTable<RunPage>(database_, fmt::format("manifest = {}", id));
    TableWriter<RunPage>(database_).put(earlier.empty() ? page : mergedPages(page, earlier.front()),
                                        OnConflict::Replace, id);
}

void ListingWriter::addListing(const RunListing& listing) {
    const auto& run = manifests_.markBrought(listing.digest, Brought::Columns);
    if (!run.added || !listings_.put(listing, OnConflict::Keep, run.id)) {
        waiting_.push_back(listing);
    }
}

void ListingWriter::addCatalog(const CatalogColumns& catalog) {
    const auto known = catalog.date ? loadCatalogDate(database_) : std::nullopt;
    const bool newest = catalog.date && (!known || catalog.date->time >= known->time);
    const auto conflict = newest ? OnConflict::Replace : OnConflict::Keep;
    putAll(catalog.sources, conflict);
    putAll(catalog.projects, conflict);
    putAll(catalog.operations, conflict);
    putAll(catalog.implementations, conflict);
    putAll(catalog.slugs, conflict);
    for (const auto& listing : catalog.runs) {
        addListing(withKnownSource(listing));
    }
    if (catalog.date) {
        rememberReplacedListings();
        // The newest export has the last word on its runs. An older one has it on a retraction, unless a
        // newer one lists that run too.
        auto replacing = std::exchange(waiting_, {});
        const auto outdated = std::ranges::stable_partition(replacing, [&](const RunListing& listing) {
            return newest || (listing.review->retracted() && !isListedAfter(listing.digest, *catalog.date));
        });
        waiting_.assign(outdated.begin(), outdated.end());
        replacing.erase(outdated.begin(), outdated.end());
        putAll(replacing, OnConflict::Replace);
    }
    if (catalog.date) {
        manifests_.settleRevisions(newest);
        catalogDate_ = catalog.date;
        isNewerCatalog_ = !known || catalog.date->time > known->time;
    }
}

void ListingWriter::finish() {
    putAll(std::exchange(waiting_, {}), OnConflict::Keep);
    database_.exec("DROP TRIGGER IF EXISTS remember");
}

/// A file of a few rows may name its source by an id alone, which says nothing outside the whole export.
RunListing ListingWriter::withKnownSource(RunListing listing) {
    if (!listing.source) {
        for (const auto& stored :
             loadTable<RunListing>(database_, "manifest = ?", manifests_.idOf(listing.digest))) {
            listing.source = stored.source;
        }
    }
    return listing;
}

bool ListingWriter::isListedAfter(const Digest& run, const Instant& date) {
    SQLite::Statement select(database_,
                             fmt::format("SELECT 1 FROM imports CROSS JOIN import_manifests ON import = id "
                                         "WHERE catalog_date > ? AND manifest = ? AND {}",
                                         broughtWith(Brought::Columns)));
    bindValue(select, 1, date);
    bindValue(select, 2, manifests_.idOf(run));
    return select.executeStep();
}

/// Until finish(), each listing that is overwritten is saved once, so that removing this import can restore
/// it.
void ListingWriter::rememberReplacedListings() {
    const auto columns = ColumnNames::of<RunListing>();
    database_.exec(
        fmt::format("CREATE TEMP TRIGGER IF NOT EXISTS remember AFTER UPDATE ON run_listings BEGIN "
                    "INSERT INTO replaced_listings (import, manifest, {1}) SELECT {0}, old.manifest, old.{2} "
                    "WHERE NOT EXISTS (SELECT 1 FROM replaced_listings WHERE import = {0} AND manifest = "
                    "old.manifest); END",
                    import_, joined(columns, ", "), joined(columns, ", old.")));
}

} // namespace ks
