#include "models/library/importer.h"

#include "models/formats/read_records.h"
#include "models/formats/run_bundle.h"
#include "models/library/tables.h"

#include <sqlite3.h>

#include <algorithm>

namespace ks {
namespace {

/// Holds the write lock, and rolls back unless committed.
class WriteTransaction {
public:
    /// Waits for another writer, as long as a large import may take, but stays open to a stop.
    WriteTransaction(SQLite::Database& database, const std::stop_token& stop) : database_(database) {
        const int usualTimeoutMs = database.execAndGet("PRAGMA busy_timeout").getInt();
        database.setBusyTimeout(100);
        int result = SQLITE_BUSY;
        for (int attempt = 0; attempt < 1200 && result == SQLITE_BUSY && !stop.stop_requested(); ++attempt) {
            result = database.tryExec("BEGIN IMMEDIATE");
        }
        database.setBusyTimeout(usualTimeoutMs);
        if (result == SQLITE_BUSY && stop.stop_requested()) {
            throw Cancelled();
        }
        if (result != SQLITE_OK) {
            throw SQLite::Exception(sqlite3_errstr(result), result);
        }
    }
    WriteTransaction(const WriteTransaction&) = delete;
    WriteTransaction& operator=(const WriteTransaction&) = delete;
    ~WriteTransaction() { database_.tryExec("ROLLBACK"); } // Fails harmlessly after a commit.

    void commit() { database_.exec("COMMIT"); }

private:
    SQLite::Database& database_;
};

/// Two pages of one run give the same result in either order. A rank only grows as others enter.
RunPage merged(RunPage page, const RunPage& other) {
    for (const auto field :
         {&RunPage::id, &RunPage::publishedOn, &RunPage::implementation, &RunPage::project,
          &RunPage::revision, &RunPage::workload, &RunPage::operationTitle, &RunPage::sourceName}) {
        page.*field = std::max(page.*field, other.*field);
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
    explicit Importer(SQLite::Database& database)
        : database_(database), changesBefore_(database.getTotalChanges()) {}

    void addManifest(const Manifest& manifest, Origin origin) override {
        if (std::holds_alternative<ServingSpec>(manifest.spec)) {
            return;
        }
        // Protocols and environments repeat thousands of times.
        const auto seen = seen_.find(manifest.digest);
        const bool repeated = seen != seen_.end() && seen->second.origin >= origin &&
                              (origin == Origin::Catalog || seen->second.origin > origin);
        const bool added = !repeated && store(manifest, origin);
        manifestsAdded_ += added ? 1 : 0;

        if (const auto* project = std::get_if<Project>(&manifest.spec);
            project != nullptr && origin != Origin::Catalog) {
            projects_.put(*project, OnConflict::Keep);
        } else if (const auto* workload = std::get_if<WorkloadSpec>(&manifest.spec)) {
            knownWorkloads_.emplace(manifest.digest, workload->summary);
            if (added) {
                newWorkloads_.push_back(manifest.digest);
            }
        } else if (manifest.kind == Kind::BenchmarkRun) {
            ++(added ? runsAdded_ : runsKnown_);
            if (!runToShow_ && origin != Origin::Catalog) {
                runToShow_ = manifest.digest;
            }
        }
    }

    void addPage(const RunPage& page) override {
        const auto id = seen_.at(page.digest).id;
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
        putAll(catalog.runs, conflict);
        for (const auto& manifest : std::exchange(revisedByCatalog_, {})) {
            if (newest) {
                replace(manifest, Origin::Catalog, seen_.at(manifest.digest).id);
            }
        }
        if (newest && (!known || catalog.date->time > known->time)) {
            newCatalogDate_ = catalog.date;
        }
    }

    std::optional<Workload> findWorkload(const Digest& digest) override {
        if (const auto known = knownWorkloads_.find(digest); known != knownWorkloads_.end()) {
            return known->second;
        }
        const auto stored = find(digest);
        const auto found = stored ? loadTable<Workload>(database_, fmt::format("manifest = {}", stored->id))
                                  : std::vector<Workload>();
        return found.empty() ? std::nullopt : std::optional(knownWorkloads_[digest] = found.front());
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
                        keyMismatch(*page.keyPrefix, run, knownWorkloads_.at(run.workload))) {
                    messages.push_back("a page that was imported earlier has a " + *mismatch);
                }
            }
        }
        return messages;
    }

    bool changedAnything() const { return database_.getTotalChanges() != changesBefore_ || newCatalogDate_; }

    /// Records which manifests this file brought.
    void recordImport(const std::string& file) {
        SQLite::Statement insert(database_,
                                 "INSERT INTO imports (file, imported_at, catalog_date) VALUES (?, ?, ?)");
        insert.bind(1, file);
        insert.bind(2, Instant::at(currentTime()).text);
        bindValue(insert, 3, newCatalogDate_);
        insert.exec();

        std::vector<std::int64_t> ids;
        ids.reserve(seen_.size());
        for (const auto& entry : seen_) {
            ids.push_back(entry.second.id);
        }
        std::ranges::sort(ids);
        SQLite::Statement link(database_, "INSERT INTO import_manifests VALUES (?, ?)");
        bindValue(link, 1, std::int64_t{database_.getLastInsertRowid()});
        for (const auto id : ids) {
            bindValue(link, 2, id);
            link.exec();
            link.reset();
        }
    }

    void addCountsTo(ImportReport& report) const {
        report.manifestsAdded += manifestsAdded_;
        report.runsAdded += runsAdded_;
        report.runsKnown += runsKnown_;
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
    };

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
        seen_[manifest.digest] = {id, origin};
        return !stored;
    }

    std::int64_t insert(const Manifest& manifest, Origin origin) {
        bindValue(insert_, 1, manifest.digest);
        insert_.bind(2, std::string(nameOf(manifest.kind)));
        insert_.bind(3, static_cast<int>(origin));
        insert_.bindNoCopy(4, manifest.json);
        insert_.exec();
        insert_.reset();
        const std::int64_t id = database_.getLastInsertRowid();
        putSummary(manifest, id);
        return id;
    }

    void replace(const Manifest& manifest, Origin origin, std::int64_t id) {
        SQLite::Statement update(database_, "UPDATE manifests SET origin = ?, json = ? WHERE id = ?");
        update.bind(1, static_cast<int>(origin));
        update.bindNoCopy(2, manifest.json);
        bindValue(update, 3, id);
        update.exec();
        putSummary(manifest, id);
    }

    void putSummary(const Manifest& manifest, std::int64_t id) {
        const auto put = [&]<class T>(const T& record) {
            std::get<TableWriter<T>>(summaries_).put(record, OnConflict::Replace, id);
        };
        std::visit(
            [&](const auto& spec) {
                if constexpr (requires { spec.summary; }) {
                    put(spec.summary);
                } else if constexpr (requires { spec.digest; }) {
                    put(spec);
                }
            },
            manifest.spec);
    }

    template <class T>
    void putAll(const std::vector<T>& records, OnConflict conflict) {
        TableWriter<T> writer(database_);
        for (const auto& record : records) {
            if constexpr (requires { record.digest; }) {
                writer.put(record, conflict, seen_.at(record.digest).id);
            } else {
                writer.put(record, conflict);
            }
        }
    }

    SQLite::Database& database_;
    int changesBefore_;
    SQLite::Statement select_{database_, "SELECT id, origin, json FROM manifests WHERE digest = ?"};
    SQLite::Statement insert_{database_,
                              "INSERT INTO manifests (digest, kind, origin, json) VALUES (?, ?, ?, ?)"};
    TableWriter<Project> projects_{database_};
    std::tuple<TableWriter<Operation>, TableWriter<Workload>, TableWriter<Implementation>,
               TableWriter<Protocol>, TableWriter<Environment>, TableWriter<RunRecord>>
        summaries_{database_, database_, database_, database_, database_, database_};

    std::unordered_map<Digest, Seen> seen_;
    std::unordered_map<Digest, Workload> knownWorkloads_;
    std::vector<Digest> newWorkloads_;
    std::vector<Manifest> revisedByCatalog_; ///< Waiting to learn whether this export is the newest.
    std::optional<Instant> newCatalogDate_;
    std::optional<Digest> runToShow_;
    std::int64_t manifestsAdded_ = 0;
    std::int64_t runsAdded_ = 0;
    std::int64_t runsKnown_ = 0;
};

} // namespace

void importFile(SQLite::Database& database, const Input& input, const Monitor& monitor,
                ImportReport& report) {
    try {
        WriteTransaction transaction(database, monitor.stop);
        Importer importer(database);
        auto read = readRecords(input, importer, Severity::Warning, monitor);
        if (read.outcome == ReadOutcome::Cancelled || monitor.stop.stop_requested()) {
            throw Cancelled();
        }
        if (read.outcome == ReadOutcome::Read) {
            for (auto& message : importer.contradictedPages()) {
                read.problems.push_back({Severity::Warning, input.name, std::nullopt, std::move(message)});
            }
            if (importer.changedAnything()) {
                importer.recordImport(input.name);
                transaction.commit();
            }
            importer.addCountsTo(report);
        }
        report.rejected += read.rejected;
        report.skipped += read.skipped;
        report.problems.insert(report.problems.end(), read.problems.begin(), read.problems.end());
    } catch (const Cancelled&) {
        report.cancelled = true;
    }
}

} // namespace ks
