#pragma once

#include "models/formats/record_sink.h"
#include "models/library/summaries.h"

#include <unordered_map>

namespace ks {

/// Stores the manifests of one import, keeps the best copy of each, and records which the import brought.
class ManifestWriter {
public:
    struct Seen {
        std::int64_t id = 0;
        Origin origin = Origin::File;
        std::uint8_t brought = static_cast<std::uint8_t>(Brought::Manifest);
        bool added = false; ///< By this import.
    };
    using SeenSet = std::unordered_map<Digest, Seen>;

    explicit ManifestWriter(SQLite::Database& database) : database_(database) {}

    /// Returns whether the manifest is new to the library.
    bool add(const Manifest& manifest, Origin origin);
    /// An export's other wording of a known manifest waits to learn whether that export is the newest.
    void settleRevisions(bool newest);

    bool hasSeen(const Digest& digest) const { return seen_.contains(digest); }
    /// The manifest must have been seen.
    const Seen& markBrought(const Digest& digest, Brought what);
    /// For adding manifests on behalf of another import, and coming back.
    SeenSet exchangeSeen(SeenSet other) { return std::exchange(seen_, std::move(other)); }

    /// Of any manifest of the library; 0 if it has none with this digest.
    std::int64_t idOf(const Digest& digest);

    void linkTo(std::int64_t import);
    /// Whether this file brought manifests, and no file of its name brought them all before. Though it
    /// changes nothing, it keeps them in the library when another import is removed.
    bool isNewWitness(const std::string& file);

private:
    struct Stored {
        std::int64_t id = 0;
        Origin origin = Origin::File;
        std::string json;
    };

    std::optional<Stored> find(const Digest& digest);
    void reconcile(const Manifest& manifest, Origin origin, const Stored& stored);
    /// Empty if the library has it.
    std::optional<std::int64_t> insert(const Manifest& manifest, Origin origin);
    void replace(const Manifest& manifest, Origin origin, std::int64_t id);
    void fitCacheTo(std::int64_t manifests);

    SQLite::Database& database_;
    SQLite::Statement select_{database_, "SELECT id, origin, json FROM manifests WHERE digest = ?"};
    SQLite::Statement insert_{
        database_,
        "INSERT INTO manifests (digest, kind, origin, json) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"};
    SummaryWriter summaries_{database_};
    SeenSet seen_;
    std::vector<Manifest> revisions_;
    std::int64_t cacheFitsUpTo_ = 0;
    bool lastWasNew_ = false;
};

} // namespace ks
