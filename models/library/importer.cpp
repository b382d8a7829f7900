#include "models/library/importer.h"

#include "models/formats/bundle_tables.h"
#include "models/formats/manifest_writing.h"
#include "models/formats/read_records.h"
#include "models/formats/run_bundle.h"
#include "models/library/board_store.h"
#include "models/library/note_store.h"
#include "models/library/overlapped_sink.h"
#include "models/library/summaries.h"
#include "models/library/transactions.h"
#include "models/library/trial_store.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace ks {
namespace {

/// Two pages of one run give the same result in either order. A rank only grows as others enter.
RunPage merged(RunPage page, const RunPage& other) {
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

class Importer : public RecordSink {
public:
    Importer(SQLite::Database& database, const Input& input, ImportBatch& batch, TrialCounts trials)
        : database_(database), input_(input), batch_(batch), trials_(trials),
          changesBefore_(database.getTotalChanges()) {}

    void addManifest(const Manifest& manifest, Origin origin) override {
        if (std::holds_alternative<ServingSpec>(manifest.spec)) {
            return;
        }
        checkSoundnessOnce();
        // Protocols and environments repeat thousands of times.
        const auto seen = seen_.find(manifest.digest);
        const bool repeated = seen != seen_.end() && seen->second.origin >= origin &&
                              (origin == Origin::Catalog || seen->second.origin > origin);
        const bool added = !repeated && store(manifest, origin);
        manifestsAdded_ += added ? 1 : 0;

        if (const auto* project = std::get_if<Project>(&manifest.spec);
            project != nullptr && origin != Origin::Catalog) {
            projects_.put(*project, OnConflict::Keep);
        } else if (std::holds_alternative<WorkloadSpec>(manifest.spec) && added) {
            newWorkloads_.push_back(manifest.digest);
        } else if (manifest.kind == Kind::BenchmarkRun) {
            ++(added ? runsAdded_ : runsKnown_);
            if (!runToShow_ && origin != Origin::Catalog) {
                runToShow_ = manifest.digest;
            }
        }
    }

    void addPage(const RunPage& page) override {
        const auto id = markBrought(page.digest, Brought::Page);
        const auto earlier = loadTable<RunPage>(database_, fmt::format("manifest = {}", id));
        TableWriter<RunPage>(database_).put(earlier.empty() ? page : merged(page, earlier.front()),
                                            OnConflict::Replace, id);
    }

    /// Only the newest export may overwrite, so that an old one can't undo a retraction.
    void addCatalog(const CatalogColumns& catalog) override {
        const auto known = loadCatalogDate(database_);
        const bool newest = catalog.date && (!known || catalog.date->time >= known->time);
        const auto conflict = newest ? OnConflict::Replace : OnConflict::Keep;
        putAll(catalog.sources, conflict);
        putAll(catalog.projects, conflict);
        putAll(catalog.operations, conflict);
        putAll(catalog.authorships, conflict);
        if (newest) {
            rememberReplacedListings();
        }
        putAll(catalog.runs, conflict);
        for (const auto& manifest : std::exchange(revisedByCatalog_, {})) {
            if (newest) {
                replace(manifest, Origin::Catalog, seen_.at(manifest.digest).id);
            }
        }
        if (catalog.date) {
            catalogDate_ = catalog.date;
            isNewerCatalog_ = !known || catalog.date->time > known->time;
        }
    }

    NoteArrival addNote(const Note& note) override {
        const int before = database_.getTotalChanges();
        const auto arrival = mergeNote(database_, note);
        ownChanges_ += database_.getTotalChanges() - before;
        ++(arrival == NoteArrival::Known ? notesKnown_ : notesAdded_);
        return arrival;
    }

    void addTrial(const TracedTrial& traced) override {
        const int before = database_.getTotalChanges();
        mergeTrial(database_, traced, input_, trials_);
        ownChanges_ += database_.getTotalChanges() - before;
    }

    void addLeaderboard(const Leaderboard& board) override {
        checkSoundnessOnce();
        board_.problems.insert(board_.problems.end(), board.problems.begin(), board.problems.end());
        board_.entries.insert(board_.entries.end(), board.entries.begin(), board.entries.end());
        board_.totals.insert(board_.totals.end(), board.totals.begin(), board.totals.end());
    }

    /// Makes runs of the entries whose problem is known: this file's, and those that were waiting for it.
    void settleEntries() {
        const auto waiting = newWorkloads_.empty() ? std::vector<WaitingEntry>() : waitingEntries(database_);
        if (board_.empty() && waiting.empty()) {
            return;
        }
        isNewBoard_ = isNews(database_, board_);
        DefinitionFinder definitions(database_, board_.problems);
        for (auto& entry : board_.entries) {
            batch_.boards[entry.problem] = input_.name;
            if (const auto* definition = entry.omission() ? nullptr : definitions.find(entry.problem)) {
                entry.run = addEntry(entry, *definition);
            }
        }
        for (const auto& earlier : waiting) {
            if (const auto* definition = definitions.find(earlier.entry.problem)) {
                // Its run belongs to the import that brought the entry, and goes with that one.
                auto mine = std::exchange(seen_, {});
                const auto known = runsKnown_;
                endWait(database_, earlier, addEntry(earlier.entry, *definition));
                linkManifests(earlier.import);
                seen_ = std::move(mine);
                runsKnown_ = known;
            }
        }
    }

    std::optional<Workload> findWorkload(const Digest& digest) override {
        const auto stored = find(digest);
        const auto found = stored ? loadTable<Workload>(database_, fmt::format("manifest = {}", stored->id))
                                  : std::vector<Workload>();
        return found.empty() ? std::nullopt : std::optional(found.front());
    }

    /// Pages that came before their workload could not have their key checked until now.
    std::vector<std::string> contradictedPages() {
        std::vector<std::string> messages;
        if (newWorkloads_.empty()) {
            return messages;
        }
        for (const auto& page : loadTable<RunPage>(database_)) {
            const auto stored = find(page.digest);
            for (const auto& run :
                 loadTable<RunRecord>(database_, fmt::format("manifest = {}", stored ? stored->id : 0))) {
                if (!page.keyPrefix || std::ranges::count(newWorkloads_, run.workload) == 0) {
                    continue;
                }
                if (const auto mismatch =
                        keyMismatch(*page.keyPrefix, run, findWorkload(run.workload).value())) {
                    messages.push_back("a page that was imported earlier has a " + *mismatch);
                }
            }
        }
        return messages;
    }

    /// Whether a published record changed. The user's own are not part of an import that can be removed.
    bool changedRecords() const {
        return database_.getTotalChanges() - ownChanges_ != changesBefore_ || isNewerCatalog_ || isNewBoard_;
    }
    bool changedAnything() const { return changedRecords() || ownChanges_ > 0; }

    /// Whether this file brought manifests, and no file of its name brought them all before. Though it
    /// changes nothing, it keeps them in the library when another import is removed.
    bool isNewWitness(const std::string& file) {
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

    /// An import that changes nothing joins it, so that "what changed" still tells of the last that did.
    std::int64_t lastBatch() {
        return database_.execAndGet("SELECT coalesce(batch, id) FROM imports ORDER BY id DESC LIMIT 1")
            .getInt64();
    }

    /// Records which manifests this file brought, and returns its batch.
    std::int64_t recordImport(const std::string& file, std::optional<std::int64_t> batch) {
        execute(database_,
                "INSERT INTO imports (id, file, imported_at, catalog_date, batch) VALUES (?, ?, ?, ?, ?)",
                id_, file, Instant::at(currentTime()), catalogDate_, batch);
        linkManifests(id_);
        storeLeaderboard(database_, board_, id_);
        return batch.value_or(id_);
    }

    void addCountsTo(ImportReport& report) const {
        report.manifestsAdded += manifestsAdded_;
        report.runsAdded += runsAdded_;
        report.runsKnown += runsKnown_;
        report.notesAdded += notesAdded_;
        report.notesKnown += notesKnown_;
        report.trials = trials_;
        report.problemsRead += std::ssize(board_.problems);
        std::set<std::int64_t> counted;
        for (const auto& entry : board_.entries) {
            if (!counted.insert(entry.id).second) {
                continue;
            }
            if (const auto reason = entry.omission()) {
                ++report.entriesUnranked[*reason];
            }
        }
        if (runToShow_) {
            report.runToShow = runToShow_;
        }
    }

private:
    struct Stored {
        std::int64_t id = 0;
        Origin origin = Origin::File;
        std::string json;
    };
    struct Seen {
        std::int64_t id = 0;
        Origin origin = Origin::File;
        std::int64_t brought = static_cast<std::int64_t>(Brought::Manifest);
    };

    /// It reads the whole file, which adding a trial or a note must not.
    void checkSoundnessOnce() {
        if (!std::exchange(batch_.checkedSoundness, true)) {
            checkSoundness(database_);
        }
    }

    /// Returns its run's digest. The run keeps its problem's manifests, whichever import brought them first.
    Digest addEntry(const BoardEntry& entry, const BoardDefinition& definition) {
        const auto mapped = mapEntry(entry, definition);
        const Digest& run = mapped.bundle.run.digest;
        if (!seen_.contains(run)) {
            for (const auto* manifest : {&definition.operation, &definition.suite, &mapped.implementation}) {
                addManifest(*manifest, Origin::File);
            }
            mapped.bundle.addTo(*this, Origin::File);
            projects_.put(mapped.project, OnConflict::Keep);
            putAll<Authorship>({{mapped.implementation.digest, mapped.project.slug}}, OnConflict::Keep);
        }
        return run;
    }

    void linkManifests(std::int64_t import) {
        std::vector<std::pair<std::int64_t, std::int64_t>> links;
        links.reserve(seen_.size());
        for (const auto& entry : seen_) {
            links.emplace_back(entry.second.id, entry.second.brought);
        }
        std::ranges::sort(links);
        SQLite::Statement link(database_, "INSERT INTO import_manifests VALUES (?, ?, ?) "
                                          "ON CONFLICT DO UPDATE SET brought = brought | excluded.brought");
        bindValue(link, 1, import);
        for (const auto& [manifest, brought] : links) {
            bindValue(link, 2, manifest);
            bindValue(link, 3, brought);
            link.exec();
            link.reset();
        }
    }

    /// Returns the manifest's id.
    std::int64_t markBrought(const Digest& digest, Brought what) {
        Seen& seen = seen_.at(digest);
        seen.brought |= static_cast<std::int64_t>(what);
        return seen.id;
    }

    /// From here to the end of the transaction, the first listing that a run loses is kept.
    void rememberReplacedListings() {
        const auto columns = ColumnNames::of<RunListing>();
        database_.exec(fmt::format(
            "CREATE TEMP TRIGGER IF NOT EXISTS remember AFTER UPDATE ON run_listings BEGIN "
            "INSERT INTO replaced_listings (import, manifest, {1}) SELECT {0}, old.manifest, old.{2} "
            "WHERE NOT EXISTS (SELECT 1 FROM replaced_listings WHERE import = {0} AND manifest = "
            "old.manifest); END",
            id_, joined(columns, ", "), joined(columns, ", old.")));
    }

    std::optional<Stored> find(const Digest& digest) {
        bindValue(select_, 1, digest);
        std::optional<Stored> stored;
        if (select_.executeStep()) {
            stored =
                Stored{select_.getColumn(0).getInt64(), static_cast<Origin>(select_.getColumn(1).getInt()),
                       select_.getColumn(2).getString()};
        }
        select_.reset();
        return stored;
    }

    /// Returns whether the manifest is new to the library.
    bool store(const Manifest& manifest, Origin origin) {
        const auto stored = find(manifest.digest);
        std::int64_t id = stored ? stored->id : 0;
        const bool differs = stored && stored->json != manifest.json;
        // Between equal origins, the lesser text is as good as any, and blind to the order of imports.
        const bool preferred =
            stored && (origin != stored->origin ? origin > stored->origin
                                                : origin != Origin::Catalog && manifest.json < stored->json);
        if (!stored) {
            id = insert(manifest, origin);
        } else if (preferred || (differs && StoredManifest::from(stored->json).computed != manifest.digest)) {
            replace(manifest, origin, id); // A better copy, or a sound one for a damaged one.
        } else if (differs && origin == Origin::Catalog) {
            revisedByCatalog_.push_back(manifest);
        }
        Seen& seen = seen_[manifest.digest];
        seen.id = id;
        seen.origin = origin;
        return !stored;
    }

    /// Room for the index of digests, which is written all over, and for little else: the other pages then go
    /// to
    /// the disk while the file is still being read, and not all at the commit.
    void fitCacheTo(std::int64_t manifests) {
        cacheFitsUpTo_ = manifests + 16'384;
        database_.exec(fmt::format("PRAGMA cache_size = -{}", cacheFitsUpTo_ * 160 / 1024));
    }

    std::int64_t insert(const Manifest& manifest, Origin origin) {
        bindValue(insert_, 1, manifest.digest);
        insert_.bind(2, std::string(nameOf(manifest.kind)));
        insert_.bind(3, static_cast<int>(origin));
        insert_.bindNoCopy(4, manifest.json);
        insert_.exec();
        insert_.reset();
        const std::int64_t id = database_.getLastInsertRowid();
        if (id >= cacheFitsUpTo_) {
            fitCacheTo(id);
        }
        summaries_.put(manifest, id);
        return id;
    }

    void replace(const Manifest& manifest, Origin origin, std::int64_t id) {
        SQLite::Statement update(database_, "UPDATE manifests SET origin = ?, json = ? WHERE id = ?");
        update.bind(1, static_cast<int>(origin));
        update.bindNoCopy(2, manifest.json);
        bindValue(update, 3, id);
        update.exec();
        summaries_.put(manifest, id);
    }

    template <class T>
    void putAll(const std::vector<T>& records, OnConflict conflict) {
        TableWriter<T> writer(database_);
        for (const auto& record : records) {
            if constexpr (requires { record.digest; }) {
                writer.put(record, conflict, markBrought(record.digest, Brought::Columns));
            } else {
                writer.put(record, conflict);
            }
        }
    }

    SQLite::Database& database_;
    const Input& input_;
    ImportBatch& batch_;
    TrialCounts trials_; ///< With those of the batch's earlier files.
    int changesBefore_;
    int ownChanges_ = 0;
    std::int64_t cacheFitsUpTo_ = 0;
    std::int64_t id_ = database_.execAndGet("SELECT coalesce(max(id), 0) + 1 FROM imports").getInt64();
    SQLite::Statement select_{database_, "SELECT id, origin, json FROM manifests WHERE digest = ?"};
    SQLite::Statement insert_{database_,
                              "INSERT INTO manifests (digest, kind, origin, json) VALUES (?, ?, ?, ?)"};
    TableWriter<Project> projects_{database_};
    SummaryWriter summaries_{database_};

    std::unordered_map<Digest, Seen> seen_;

    std::vector<Digest> newWorkloads_;
    std::vector<Manifest> revisedByCatalog_; ///< Waiting to learn whether this export is the newest.
    std::optional<Instant> catalogDate_;
    bool isNewerCatalog_ = false;
    Leaderboard board_;
    bool isNewBoard_ = false;
    std::optional<Digest> runToShow_;
    std::int64_t manifestsAdded_ = 0;
    std::int64_t runsAdded_ = 0;
    std::int64_t runsKnown_ = 0;
    std::int64_t notesAdded_ = 0;
    std::int64_t notesKnown_ = 0;
};

} // namespace

void importFile(SQLite::Database& database, const Input& input, const Monitor& monitor, ImportBatch& batch,
                ImportReport& report) {
    try {
        WriteTransaction transaction(database, monitor.stop);
        Importer importer(database, input, batch, report.trials);
        OverlappedSink sink(importer);
        auto read = readRecords(input, sink, Severity::Warning, monitor);
        if (read.outcome == ReadOutcome::Cancelled || monitor.stop.stop_requested()) {
            throw Cancelled();
        }
        if (read.outcome == ReadOutcome::Read) {
            sink.settled();
            importer.settleEntries();
            for (auto& message : importer.contradictedPages()) {
                read.problems.push_back({Severity::Warning, input.name, std::nullopt, std::move(message)});
            }
            if (const bool vouches = !importer.changedRecords() && importer.isNewWitness(input.name);
                vouches || importer.changedAnything()) {
                auto first = report.batch;
                if (vouches) {
                    importer.recordImport(input.name, importer.lastBatch());
                } else if (importer.changedRecords()) {
                    first = importer.recordImport(input.name, report.batch);
                }
                database.exec("DROP TRIGGER IF EXISTS remember");
                transaction.commit();
                report.batch = first;
            }
            importer.addCountsTo(report);
        }
        report.rejected += read.rejected;
        report.skipped += read.skipped;
        report.problems.insert(report.problems.end(), read.problems.begin(), read.problems.end());
    } catch (const InvalidManifest& invalid) {
        ++report.rejected;
        report.problems.push_back(
            {.file = input.name,
             .message = fmt::format("nothing was imported, as an entry is unusable: {}", invalid.what())});
    } catch (const Cancelled&) {
        report.cancelled = true;
    }
}

} // namespace ks
