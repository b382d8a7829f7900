#include "models/library/importer.h"

#include "models/formats/manifest_writing.h"
#include "models/formats/read_records.h"
#include "models/formats/solution_file.h"
#include "models/library/board_rows.h"
#include "models/library/connection.h"
#include "models/library/record_importer.h"
#include "models/library/tables.h"
#include "models/library/trial_rows.h"
#include "models/serving/serving_records.h"

#include <set>

namespace ks {
namespace {

/// Files that hold only trials share a commit, which would cost many times the reading of each. So many wait
/// for one.
constexpr std::size_t trialsPerCommit = 2000;

/// Takes one file after another. A file's first record that isn't a trial starts a transaction of its own.
class Importer : private RecordSink {
public:
    Importer(Connection& database, ImportReport& report, std::stop_token stop)
        : database_(database), report_(report), stop_(std::move(stop)) {}

    void import(const Input& input, const Monitor& monitor) {
        input_ = &input;
        try {
            take(readRecords(input, *this, Severity::Warning, monitor));
        } catch (const InvalidManifest& invalid) {
            ++report_.rejected;
            report_.problems.push_back(
                {.file = input.name,
                 .message =
                     fmt::format("nothing was imported, as an entry is unusable: {}", invalid.what())});
        } catch (const Cancelled&) {
            report_.cancelled = true;
        }
        records_.reset();
        transaction_.reset();
        trials_.clear();
    }

    void finish() {
        try {
            commitWaiting({});
            // Importing the same file again, with nothing new, can only mean that the user wants them back.
            if (report_.trials.ids.empty() && !report_.cancelled) {
                report_.trials.removed -= std::ssize(leftOut_);
                waiting_ = std::exchange(leftOut_, {});
                commitWaiting({});
            }
            rememberTables();
        } catch (const Cancelled&) {
            report_.cancelled = true;
        }
        // Only now, as another file may have held the next page or the problem.
        for (const auto& [problem, file] : batch_.boards) {
            auto gaps = gapsOfBoard(database_, problem);
            report_.entriesWaiting += gaps.waiting;
            for (auto& gap : gaps.warnings) {
                report_.problems.push_back({Severity::Warning, file, std::nullopt, std::move(gap)});
            }
        }
    }

private:
    void addManifest(const Manifest& manifest, Origin origin) override {
        records().addManifest(manifest, origin);
    }
    void takeManifest(Manifest&& manifest, Origin origin) override {
        records().takeManifest(std::move(manifest), origin);
    }
    void addListing(const RunListing& listing) override { records().addListing(listing); }
    void addPage(const RunPage& page) override { records().addPage(page); }
    void addCatalog(const CatalogColumns& catalog) override { records().addCatalog(catalog); }
    NoteArrival addNote(const Note& note) override { return records().addNote(note); }
    void addLeaderboard(const Leaderboard& board) override { records().addLeaderboard(board); }
    void addServing(std::span<const ServingManifest> manifests) override { records().addServing(manifests); }
    std::optional<Workload> findWorkload(const Digest& digest) override {
        return records().findWorkload(digest);
    }
    void addTrial(TracedTrial&& traced) override { trials_.push_back(std::move(traced)); }

    void rememberTables() {
        if (!report_.tables.explained.empty()) {
            WriteTransaction transaction(database_, stop_);
            for (const auto& table : report_.tables.explained) {
                TableWriter<KnownTable>(database_).put(table, OnConflict::Replace);
            }
            transaction.commit();
        }
    }

    RecordSink& records() {
        if (!records_) {
            commitWaiting({});
            transaction_.emplace(database_, stop_);
            records_.emplace(database_, *input_, batch_);
        }
        return records_->sink();
    }

    void take(const ReadReport& read) {
        if (read.outcome == ReadOutcome::Cancelled || stop_.stop_requested()) {
            throw Cancelled();
        }
        const auto earlierProblems = std::ssize(report_.problems);
        if (read.outcome == ReadOutcome::Read && records_) {
            commitFile(read.rejected == 0);
        } else if (read.outcome == ReadOutcome::Read) {
            std::ranges::move(trials_, std::back_inserter(waiting_));
            if (waiting_.size() >= trialsPerCommit) {
                commitWaiting(stop_);
            }
        }
        report_.rejected += read.rejected;
        report_.skipped += read.skipped;
        report_.tables.absorb(read.tables);
        report_.problems.insert(report_.problems.begin() + earlierProblems, read.problems.begin(),
                                read.problems.end());
    }

    /// The report changes only once the library has.
    void commitFile(bool readWhole) {
        ImportReport after = report_;
        const bool changed = records_->finish(readWhole, after);
        if (store(trials_, after.trials, stop_) || changed) {
            transaction_->commit();
        }
        report_ = std::move(after);
    }

    /// `interruption` ends the storing itself, which takes long only after a large file.
    void commitWaiting(const std::stop_token& interruption) {
        auto trials = std::exchange(waiting_, {});
        keepEachSolutionOnce(trials);
        if (trials.empty()) {
            return;
        }
        WriteTransaction transaction(database_, stop_);
        auto counts = report_.trials;
        if (store(trials, counts, interruption)) {
            transaction.commit();
        }
        report_.trials = counts;
    }

    /// Returns whether the library changed.
    bool store(std::span<const TracedTrial> trials, TrialCounts& counts,
               const std::stop_token& interruption) {
        bool changed = false;
        TrialWriter writer(database_);
        for (const auto& traced : trials) {
            if (interruption.stop_requested()) {
                throw Cancelled();
            }
            auto arrival = writer.merge(traced);
            if (arrival.kind == TrialArrival::Known && writer.amend(arrival.id, traced.trial)) {
                arrival.kind = TrialArrival::Amended;
            } else if (arrival.kind == TrialArrival::Removed && counts.ids.empty() &&
                       writer.wasRemovedUnchanged(traced)) {
                leftOut_.emplace_back(traced).evenIfRemoved = true;
            }
            counts.count(arrival);
            changed = changed || arrival.isNews() || arrival.kind == TrialArrival::Amended;
        }
        return changed;
    }

    Connection& database_;
    ImportReport& report_;
    std::stop_token stop_;
    ImportBatch batch_;
    std::vector<TracedTrial> waiting_; ///< Of earlier files.
    std::vector<TracedTrial> leftOut_; ///< Those that the user had removed.

    // Of the file that is being read.
    const Input* input_ = nullptr;
    std::vector<TracedTrial> trials_;
    std::optional<WriteTransaction> transaction_;
    std::optional<RecordImporter> records_;
};

/// A solution that is named along with its traces, as by `out/*`, is read with them and is no stray file. Nor
/// is the copy of a problem's reference.
void excuseCompanions(std::vector<Input>& files) {
    const auto pathOf = [](const Input& input) { return std::filesystem::path(input.name); };
    const auto isCompanion = [&](const Input& input) {
        return pathOf(input).filename() == solutionFileName || pathOf(input).filename() == "reference.py";
    };
    std::set<std::filesystem::path> folders;
    for (const auto& file : files) {
        if (!file.discovered && !isCompanion(file)) {
            folders.insert(pathOf(file).parent_path());
        }
    }
    for (auto& file : files) {
        file.discovered =
            file.discovered || (isCompanion(file) && folders.contains(pathOf(file).parent_path()));
    }
}

} // namespace

void importFiles(Connection& database, std::span<const Input> inputs, const Monitor& monitor,
                 ImportReport& report) {
    auto files = expandFolders(inputs, report.problems);
    excuseCompanions(files);
    const auto knownTables = std::make_shared<const std::vector<KnownTable>>(loadTable<KnownTable>(database));
    for (auto& file : files) {
        file.knownTables = knownTables;
    }
    Importer importer(database, report, monitor.stop);
    for (std::size_t i = 0; i < files.size() && !report.cancelled; ++i) {
        const auto progress = [&](double fraction) {
            if (monitor.progress) {
                monitor.progress((static_cast<double>(i) + fraction) / static_cast<double>(files.size()));
            }
        };
        importer.import(files[i], {monitor.stop, progress});
    }
    importer.finish();
}

} // namespace ks
