#include "models/library/record_importer.h"

#include "models/formats/catalog_export.h"
#include "models/formats/manifest_writing.h"
#include "models/formats/run_bundle.h"
#include "models/library/board_rows.h"
#include "models/library/connection.h"
#include "models/library/definition_rows.h"
#include "models/library/listing_writer.h"
#include "models/library/note_store.h"
#include "models/library/overlapped_sink.h"
#include "models/library/ranking_rows.h"
#include "models/library/serving_tables.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace ks {

class RecordWriter : public RecordSink {
public:
    RecordWriter(Connection& database, const Input& input, ImportBatch& batch)
        : database_(database), input_(input), batch_(batch), changesBefore_(database.getTotalChanges()) {}

    void addManifest(const Manifest& manifest, Origin origin) override {
        if (std::holds_alternative<ServingSpec>(manifest.spec)) {
            return;
        }
        checkSoundnessOnce();
        const bool added = manifests_.add(manifest, origin);
        manifestsAdded_ += added ? 1 : 0;
        // This runs beside the reading, and has time to spare for the disk.
        unflushedBytes_ += added ? manifest.json.size() : 0;
        if (unflushedBytes_ > 2 * mebibyte) {
            database_.flushLog();
            unflushedBytes_ = 0;
        }

        if (const auto* project = std::get_if<Project>(&manifest.spec);
            project != nullptr && origin != Origin::Catalog) {
            listings_.addProject(*project);
        } else if (std::holds_alternative<WorkloadSpec>(manifest.spec) && added) {
            newWorkloads_.push_back(manifest.digest);
        } else if (manifest.kind == Kind::BenchmarkRun) {
            ++(added ? runsAdded_ : runsKnown_);
            if (!runToShow_ && origin != Origin::Catalog) {
                runToShow_ = manifest.digest;
            }
        }
    }

    void addPage(const RunPage& page) override { listings_.addPage(page); }
    void addListing(const RunListing& listing) override { listings_.addListing(listing); }
    void addCatalog(const CatalogColumns& catalog) override { listings_.addCatalog(catalog); }

    NoteArrival addNote(const Note& note) override {
        const int before = database_.getTotalChanges();
        const auto arrival = mergeNote(database_, note);
        ownChanges_ += database_.getTotalChanges() - before;
        ++(arrival == NoteArrival::Known ? notesKnown_ : notesAdded_);
        return arrival;
    }

    void addLeaderboard(const Leaderboard& board) override {
        checkSoundnessOnce();
        board_.append(board);
    }

    void addServing(std::span<const ServingManifest> manifests) override {
        serving_.insert(serving_.end(), manifests.begin(), manifests.end());
    }

    /// Makes runs of the entries whose problem is known: this file's, and those that were waiting for it.
    void finish() {
        listings_.finish();
        servingArrival_ = storeServing(database_, serving_, listings_.catalogDate());
        const auto waiting = newWorkloads_.empty() ? std::vector<WaitingEntry>() : waitingEntries(database_);
        if (board_.empty() && waiting.empty()) {
            return;
        }
        board_.definitions = mergedByName(board_.definitions);
        for (const auto& definition : board_.definitions) {
            // A reply's is counted with its bounds.
            if (!definition.outline.tensors.text.empty()) {
                defined_.emplace_back(definition.outline.name, isNews(database_, definition));
            }
        }
        isNewBoard_ =
            isNews(database_,
                   {board_.problems, board_.entries, board_.totals, board_.counts, {}, board_.definitions});
        DefinitionFinder definitions(database_, board_.problems);
        for (auto& entry : board_.entries) {
            batch_.boards[entry.problem] = input_.name;
            if (const auto* definition = definitionFor(entry, definitions)) {
                entry.run = addEntry(entry, *definition);
            }
        }
        for (const auto& earlier : waiting) {
            if (const auto* definition = definitionFor(earlier.entry, definitions)) {
                // Its run belongs to the import that brought the entry, and goes with that one.
                auto mine = manifests_.exchangeSeen({});
                const auto known = runsKnown_;
                endWait(database_, earlier, addEntry(earlier.entry, *definition));
                manifests_.linkTo(earlier.import);
                manifests_.exchangeSeen(std::move(mine));
                runsKnown_ = known;
            }
        }
        // After the entries, which may show the stack of a saved ranking.
        for (auto& ranking : board_.rankings) {
            addRanking(ranking);
        }
    }

    std::optional<Workload> findWorkload(const Digest& digest) override {
        const auto found = summariesOf<Workload>(digest);
        return found.empty() ? std::nullopt : std::optional(found.front());
    }

    /// Pages that came before their workload could not have their key checked until now.
    std::vector<std::string> warnings() {
        auto messages = warnings_;
        if (newWorkloads_.empty()) {
            return messages;
        }
        for (const auto& page : loadTable<RunPage>(database_)) {
            for (const auto& run : summariesOf<RunRecord>(page.digest)) {
                if (!page.keyPrefix || std::ranges::count(newWorkloads_, *run.workload) == 0) {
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
        return database_.getTotalChanges() - ownChanges_ != changesBefore_ || listings_.isNewerCatalog() ||
               isNewBoard_ || servingArrival_.isNews;
    }
    bool changedAnything() const { return changedRecords() || ownChanges_ > 0; }

    bool isNewWitness() { return manifests_.isNewWitness(input_.name); }

    /// An import that changes nothing joins the last batch, so that Changes still shows the last import that
    /// changed something.
    std::int64_t lastBatch() {
        return database_.execAndGet("SELECT coalesce(batch, id) FROM imports ORDER BY id DESC LIMIT 1")
            .getInt64();
    }

    /// Records which manifests this file brought, and returns its batch.
    std::int64_t recordImport(const std::string& file, std::optional<std::int64_t> batch) {
        execute(database_,
                "INSERT INTO imports (id, file, imported_at, catalog_date, batch) VALUES (?, ?, ?, ?, ?)",
                id_, file, Instant::at(currentTime()), listings_.catalogDate(), batch);
        manifests_.linkTo(id_);
        storeLeaderboard(database_, board_, id_);
        listServing(database_, serving_, id_);
        return batch.value_or(id_);
    }

    /// Marks the imports of an export that was read without a refusal, so that an update need not fetch it
    /// again.
    bool markReadWhole() {
        return execute(database_,
                       "UPDATE imports SET read_whole_by = ?1 WHERE file = ?2 AND catalog_date = ?3 "
                       "AND read_whole_by IS NOT ?1",
                       CatalogExportReader::revision, input_.name, listings_.catalogDate()) > 0;
    }

    void addCountsTo(ImportReport& report) const {
        report.manifestsAdded += manifestsAdded_;
        report.runsAdded += runsAdded_;
        report.runsKnown += runsKnown_;
        report.servingRunsAdded += servingArrival_.runsAdded;
        report.notesAdded += notesAdded_;
        report.notesKnown += notesKnown_;
        report.problemsRead += std::ssize(board_.problems);
        report.countsRead += std::ssize(board_.counts);
        for (const auto& [name, isNew] : defined_) {
            report.defined[name] = report.defined[name] || isNew;
        }
        for (const auto& ranking : board_.rankings) {
            ++report.rankingsRead;
            report.lastRanked = ranking.problem;
        }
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
    /// One, or none.
    template <class T>
    std::vector<T> summariesOf(const Digest& digest) {
        return loadTable<T>(database_, "manifest = ?", manifests_.idOf(digest));
    }

    /// The check reads the whole library, so an import of only trials or notes skips it.
    void checkSoundnessOnce() {
        if (!std::exchange(batch_.checkedSoundness, true)) {
            checkSoundness(database_);
        }
    }

    void addRanking(OfficialRanking& ranking) {
        if (ranking.stack.empty()) {
            warnings_.push_back(assumeStack(database_, ranking));
        }
        const auto setup = mapSetup(ranking.gpu, ranking.stack);
        addManifest(setup.protocol, Origin::File);
        addManifest(setup.environment, Origin::File);
        ranking.protocol = setup.protocol.digest;
        ranking.environment = setup.environment.digest;
        batch_.boards[ranking.problem] = input_.name;
        isNewBoard_ = isNewBoard_ || isNews(database_, ranking);
    }

    /// Prefers the definition under which the library already has this entry's run, so that the run isn't
    /// counted twice.
    const BoardDefinition* definitionFor(const BoardEntry& entry, DefinitionFinder& finder) {
        const auto definitions =
            entry.omission() ? std::span<const BoardDefinition>() : finder.find(entry.problem);
        for (const auto& other : definitions | std::views::drop(1)) {
            if (manifests_.idOf(mapEntry(entry, other).bundle.run.digest) != 0) {
                return &other;
            }
        }
        return definitions.empty() ? nullptr : &definitions.front();
    }

    /// Returns its run's digest. The run keeps its problem's manifests, whichever import brought them first.
    Digest addEntry(const BoardEntry& entry, const BoardDefinition& definition) {
        const auto mapped = mapEntry(entry, definition);
        const Digest& run = mapped.bundle.run.digest;
        if (!manifests_.hasSeen(run)) {
            for (const auto* manifest : {&definition.operation, &definition.suite, &mapped.implementation}) {
                addManifest(*manifest, Origin::File);
            }
            mapped.bundle.addTo(*this, Origin::File);
            listings_.addProject(mapped.project);
            listings_.addCatalog({.implementations = {{mapped.implementation.digest, mapped.project.slug}}});
        }
        return run;
    }

    Connection& database_;
    const Input& input_;
    ImportBatch& batch_;
    int changesBefore_;
    int ownChanges_ = 0;
    std::size_t unflushedBytes_ = 0;

    std::int64_t id_ = database_.execAndGet("SELECT coalesce(max(id), 0) + 1 FROM imports").getInt64();
    ManifestWriter manifests_{database_};
    ListingWriter listings_{database_, manifests_, id_};

    std::vector<Digest> newWorkloads_;
    Leaderboard board_;
    bool isNewBoard_ = false;
    std::vector<ServingManifest> serving_;
    ServingArrival servingArrival_;
    std::vector<std::pair<std::string, bool>> defined_;
    std::vector<std::string> warnings_;
    std::optional<Digest> runToShow_;
    std::int64_t manifestsAdded_ = 0;
    std::int64_t runsAdded_ = 0;
    std::int64_t runsKnown_ = 0;
    std::int64_t notesAdded_ = 0;
    std::int64_t notesKnown_ = 0;
};

struct RecordImporter::Parts {
    Parts(Connection& database, const Input& file, ImportBatch& batch)
        : input(file), writer(database, file, batch) {}

    const Input& input;
    RecordWriter writer;
    OverlappedSink sink{writer};
};

RecordImporter::RecordImporter(Connection& database, const Input& input, ImportBatch& batch)
    : parts_(std::make_unique<Parts>(database, input, batch)) {}

RecordImporter::~RecordImporter() = default;

RecordSink& RecordImporter::sink() {
    return parts_->sink;
}

bool RecordImporter::finish(bool readWhole, ImportReport& report) {
    auto& [input, writer, overlapped] = *parts_;
    overlapped.settled();
    writer.finish();
    for (auto& message : writer.warnings()) {
        report.problems.push_back({Severity::Warning, input.name, std::nullopt, std::move(message)});
    }
    const bool vouches = !writer.changedRecords() && writer.isNewWitness();
    const bool changed = vouches || writer.changedAnything();
    if (vouches) {
        writer.recordImport(input.name, writer.lastBatch());
    } else if (writer.changedRecords()) {
        report.batch = writer.recordImport(input.name, report.batch);
    }
    writer.addCountsTo(report);
    return (readWhole && writer.markReadWhole()) || changed;
}

} // namespace ks
