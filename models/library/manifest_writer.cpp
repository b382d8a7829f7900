#include "models/library/manifest_writer.h"

#include "models/catalog/records/stored_manifest.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace ks {

bool ManifestWriter::add(const Manifest& manifest, Origin origin) {
    const auto [place, isFirst] = seen_.try_emplace(manifest.digest);
    Seen& seen = place->second;
    // Protocols and environments repeat thousands of times.
    if (!isFirst && (seen.origin > origin || (seen.origin == origin && origin == Origin::Catalog))) {
        return false;
    }
    seen.origin = origin;
    // A manifest is usually new if the last one was. Then inserting first saves a lookup.
    auto stored = lastWasNew_ ? std::nullopt : find(manifest.digest);
    const auto id = stored ? std::nullopt : insert(manifest, origin);
    lastWasNew_ = id.has_value();
    if (id) {
        seen.id = *id;
        seen.added = true;
        return true;
    }
    if (!stored) {
        stored = find(manifest.digest);
    }
    seen.id = stored.value().id;
    reconcile(manifest, origin, *stored);
    return false;
}

void ManifestWriter::reconcile(const Manifest& manifest, Origin origin, const Stored& stored) {
    const bool differs = stored.json != manifest.json;
    // Between copies of equal origin, the text that sorts first wins, so that the order of imports doesn't
    // matter.
    const bool preferred = origin != stored.origin ? origin > stored.origin
                                                   : origin != Origin::Catalog && manifest.json < stored.json;
    if (preferred || (differs && StoredManifest::from(stored.json).computed != manifest.digest)) {
        replace(manifest, origin, stored.id); // A better copy, or a sound one for a damaged one.
    } else if (differs && origin == Origin::Catalog) {
        revisions_.push_back(manifest);
    }
}

void ManifestWriter::settleRevisions(bool newest) {
    for (const auto& manifest : std::exchange(revisions_, {})) {
        if (newest) {
            replace(manifest, Origin::Catalog, seen_.at(manifest.digest).id);
        }
    }
}

const ManifestWriter::Seen& ManifestWriter::markBrought(const Digest& digest, Brought what) {
    Seen& seen = seen_.at(digest);
    seen.brought |= static_cast<std::uint8_t>(what);
    return seen;
}

std::int64_t ManifestWriter::idOf(const Digest& digest) {
    const auto stored = find(digest);
    return stored ? stored->id : 0;
}

void ManifestWriter::linkTo(std::int64_t import) {
    std::vector<std::pair<std::int64_t, std::int64_t>> links;
    links.reserve(seen_.size());
    for (const auto& entry : seen_) {
        links.emplace_back(entry.second.id, entry.second.brought);
    }
    std::ranges::sort(links);
    // An export's manifests have mostly consecutive ids, so one statement links each range.
    SQLite::Statement link(database_, R"sql(
        WITH RECURSIVE ids (id) AS (SELECT ?2 UNION ALL SELECT id + 1 FROM ids WHERE id < ?3)
        INSERT INTO import_manifests SELECT ?1, id, ?4 FROM ids WHERE TRUE
        ON CONFLICT DO UPDATE SET brought = brought | excluded.brought)sql");
    const auto breaksOff = [](const auto& a, const auto& b) { return b != std::pair(a.first + 1, a.second); };
    for (auto first = links.begin(); first != links.end();) {
        const auto last = std::min(std::adjacent_find(first, links.end(), breaksOff), links.end() - 1);
        for (int index = 0; const std::int64_t value : {import, first->first, last->first, first->second}) {
            bindValue(link, ++index, value);
        }
        link.exec();
        link.reset();
        first = last + 1;
    }
}

bool ManifestWriter::isNewWitness(const std::string& file) {
    SQLite::Statement links(
        database_,
        "SELECT import, manifest FROM imports JOIN import_manifests ON import = id WHERE file = ?");
    bindValue(links, 1, file);
    std::unordered_set<std::int64_t> mine;
    for (const auto& entry : seen_) {
        mine.insert(entry.second.id);
    }
    std::map<std::int64_t, std::size_t> shared;
    while (!mine.empty() && links.executeStep()) {
        auto& count = shared[links.getColumn(0).getInt64()];
        count += mine.count(links.getColumn(1).getInt64());
        if (count == mine.size()) {
            return false;
        }
    }
    return !mine.empty();
}

std::optional<ManifestWriter::Stored> ManifestWriter::find(const Digest& digest) {
    bindValue(select_, 1, digest);
    std::optional<Stored> stored;
    if (select_.executeStep()) {
        stored = Stored{select_.getColumn(0).getInt64(), static_cast<Origin>(select_.getColumn(1).getInt()),
                        select_.getColumn(2).getString()};
    }
    select_.reset();
    return stored;
}

std::optional<std::int64_t> ManifestWriter::insert(const Manifest& manifest, Origin origin) {
    bindValue(insert_, 1, manifest.digest);
    insert_.bind(2, std::string(nameOf(manifest.kind)));
    insert_.bind(3, static_cast<int>(origin));
    insert_.bindNoCopy(4, manifest.json);
    const int inserted = insert_.exec();
    insert_.reset();
    if (inserted == 0) {
        return std::nullopt;
    }
    const std::int64_t id = database_.getLastInsertRowid();
    if (id >= cacheFitsUpTo_) {
        fitCacheTo(id);
    }
    summaries_.put(manifest, id);
    return id;
}

void ManifestWriter::replace(const Manifest& manifest, Origin origin, std::int64_t id) {
    execute(database_, "UPDATE manifests SET origin = ?, json = ? WHERE id = ?",
            static_cast<std::int64_t>(origin), manifest.json, id);
    summaries_.put(manifest, id);
}

/// Room for the index of digests, which is written all over, and for little else. The other pages then go to
/// the disk while the file is still being read, and not all at the commit.
void ManifestWriter::fitCacheTo(std::int64_t manifests) {
    cacheFitsUpTo_ = manifests + 16'384;
    database_.exec(fmt::format("PRAGMA cache_size = -{}", cacheFitsUpTo_ * 160 / 1024));
}

} // namespace ks
