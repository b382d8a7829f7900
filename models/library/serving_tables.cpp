#include "models/library/serving_tables.h"

#include "models/base/field.h"
#include "models/base/json_parser.h"
#include "models/library/tables.h"

#include <unordered_map>

namespace ks {
namespace {

using Listings = std::unordered_map<Digest, ServingListing>;

Listings newestListings(SQLite::Database& database) {
    SQLite::Statement select(database, R"sql(
        SELECT digest, run_id, source, cohort_key, published_at, retraction
        FROM serving_listings JOIN imports ON imports.id = import
        WHERE listed ORDER BY catalog_date, import)sql");
    Listings listings;
    while (select.executeStep()) {
        Digest digest;
        ServingListing listing;
        readRow(select, digest, listing.id, listing.source, listing.cohortKey, listing.publishedAt,
                listing.retraction);
        listings[digest] = std::move(listing);
    }
    return listings;
}

std::optional<ServingManifest> decodeStored(JsonParser& parser, const std::string& json) {
    const auto root = parser.parse(json);
    if (!root) {
        return std::nullopt;
    }
    Findings findings;
    const Field field(*root, findings);
    const auto envelope = decodeManifest(field);
    return envelope ? decodeServing(field, *envelope) : std::nullopt;
}

} // namespace

ServingArrival storeServing(SQLite::Database& database, std::span<const ServingManifest> manifests,
                            const std::optional<Instant>& catalogDate) {
    ServingArrival arrival;
    if (manifests.empty()) {
        return arrival;
    }
    const auto known = loadCatalogDate(database);
    const bool newest = catalogDate && (!known || catalogDate->time >= known->time);
    const auto listings = newestListings(database);
    JsonParser parser;
    SQLite::Statement select(database, "SELECT json FROM serving_manifests WHERE digest = ?");
    for (const auto& manifest : manifests) {
        bindValue(select, 1, manifest.digest);
        const auto stored =
            select.executeStep() ? std::optional(select.getColumn(0).getString()) : std::nullopt;
        select.reset();
        arrival.runsAdded += !stored && std::holds_alternative<ServingRecord>(manifest.spec) ? 1 : 0;
        // Sound copies differ only in their metadata, on which the newest catalog has the last word.
        if (stored != manifest.json &&
            (newest || decodeStored(parser, stored.value_or("")).value_or(ServingManifest()).digest !=
                           manifest.digest)) {
            execute(database, "REPLACE INTO serving_manifests VALUES (?, ?)", manifest.digest, manifest.json);
            arrival.isNews = true;
        }
        const auto listed = listings.find(manifest.digest);
        arrival.isNews =
            arrival.isNews || (manifest.listing &&
                               (listed == listings.end() || (newest && listed->second != *manifest.listing)));
    }
    return arrival;
}

void listServing(SQLite::Database& database, std::span<const ServingManifest> manifests,
                 std::int64_t import) {
    for (const auto& manifest : manifests) {
        const auto listing = manifest.listing.value_or(ServingListing());
        execute(database, "REPLACE INTO serving_listings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", import,
                manifest.digest, manifest.listing.has_value(), listing.id, listing.source, listing.cohortKey,
                listing.publishedAt, listing.retraction);
    }
}

void removeServing(SQLite::Database& database, std::int64_t import) {
    execute(database, "DELETE FROM serving_listings WHERE import = ?", import);
    database.exec("DELETE FROM serving_manifests WHERE digest NOT IN (SELECT digest FROM serving_listings)");
}

std::vector<ServingManifest> loadServing(SQLite::Database& database) {
    const auto listings = newestListings(database);
    std::vector<ServingManifest> manifests;
    JsonParser parser;
    SQLite::Statement select(database, "SELECT digest, json FROM serving_manifests");
    while (select.executeStep()) {
        Digest stated;
        std::string json;
        readRow(select, stated, json);
        if (auto manifest = decodeStored(parser, json); manifest && manifest->digest == stated) {
            const auto listed = listings.find(stated);
            manifest->listing = listed != listings.end() ? std::optional(listed->second) : std::nullopt;
            manifests.push_back(std::move(*manifest));
        }
    }
    return manifests;
}

} // namespace ks
