#pragma once

#include "models/analysis/snapshot.h"
#include "models/formats/byte_source.h"
#include "models/records/notebook.h"
#include "models/records/stored_manifest.h"
#include "models/records/trial.h"

#include <set>

namespace SQLite {
class Database;
}

namespace ks {

struct TrialCounts {
    std::int64_t added = 0;
    std::int64_t grown = 0; ///< Their files had more traces than when they were last read.
    std::int64_t known = 0;
    std::optional<TrialId> last; ///< A known one only if none was added or grew.
};

struct ImportReport {
    std::int64_t manifestsAdded = 0; ///< Of every kind.
    std::int64_t runsAdded = 0;
    std::int64_t runsKnown = 0;
    std::int64_t notesAdded = 0; ///< Or edited.
    std::int64_t notesKnown = 0;
    TrialCounts trials;
    std::int64_t problemsRead = 0;         ///< Of the leaderboard, with their baselines and bounds.
    std::int64_t rankingsRead = 0;         ///< The leaderboard's official ones.
    std::int64_t countsRead = 0;           ///< Of problems' submissions.
    std::optional<std::string> lastRanked; ///< The problem of the last of those rankings.
    std::int64_t entriesWaiting = 0;       ///< For their problem.
    std::map<std::string, std::int64_t> entriesUnranked; ///< By reason.
    std::int64_t rejected = 0;
    std::int64_t skipped = 0;
    std::optional<Digest> runToShow;   ///< The first run of the last file that was not an export.
    std::optional<std::int64_t> batch; ///< The number of its first import, unless no record changed.
    std::vector<Problem> problems;
    bool cancelled = false;

    /// "Added 2 runs · 1 already known"
    std::string summary() const;
};

/// One file that changed the library's records.
struct ImportEntry {
    std::int64_t id = 0;
    std::int64_t batch = 0; ///< The first of the files that were imported together.
    std::string file;
    Instant importedAt;
    std::optional<Instant> catalogDate;
    std::int64_t manifests = 0;
    std::int64_t runs = 0;
    std::int64_t runsOnlyHere = 0; ///< Those that go if it is removed.
    bool readWhole = false;        ///< No row was refused, and today's reader would keep no more of it.
};

/// The first import of each batch, oldest first.
std::vector<ImportEntry> batchStarts(std::span<const ImportEntry> imports);

struct Verification {
    std::int64_t checked = 0;
    std::vector<Digest> failed;
};

/// What is given replaces what a trial has. An empty name gives it back its solution's.
struct TrialWording {
    std::optional<std::string> name;
    std::optional<std::string> note;
};

/// One SQLite file of records. An object is one connection, for one thread at a time.
class Library {
public:
    /// Creates the file or upgrades it, if need be. A newer, damaged or foreign one is refused untouched.
    static Result<Library> open(const std::filesystem::path& path);
    static Result<Library> inMemory();
    /// KERNELSCOPE_LIBRARY, else a file in the user's data folder.
    static std::filesystem::path defaultPath();

    Library(Library&& other) noexcept;
    Library& operator=(Library&& other) noexcept;
    ~Library();

    /// Imports files and folders, each file in one transaction.
    ImportReport import(std::span<const Input> inputs, const Monitor& monitor = {});
    /// Goes on with an import: the files join its batch, and their counts its report.
    void importMore(ImportReport& report, std::span<const Input> inputs, const Monitor& monitor = {});

    Result<SnapshotPtr> snapshot() const;
    Result<RunManifests> manifestsOf(const Run& run) const;
    /// The stored text; empty if the library lacks it.
    Result<std::string> manifestJson(const Digest& digest) const;
    /// Hashes every stored manifest again.
    Result<Verification> verify() const;
    /// Changes whenever another connection commits.
    Result<std::int64_t> revision() const;
    /// A whole copy, which opens as a library.
    Result<Done> backUp(const std::filesystem::path& path) const;

    // In import_history.cpp.
    /// Oldest first.
    Result<std::vector<ImportEntry>> imports() const;
    Result<SnapshotPtr> snapshotBefore(std::int64_t import) const;
    /// Removes the records that no other import brought, and returns how many runs went. The user's own stay.
    Result<std::int64_t> removeImport(std::int64_t id);
    /// Changes whenever snapshot() would.
    Result<std::string> recordsStamp() const;

    // In board_store.cpp.
    Result<Done> noteRefresh(const std::string& problem);
    Result<std::set<std::string>> problemsRefreshedSince(Time time) const;

    // In note_store.cpp.
    Result<Notebook> notebook() const;
    /// Adds a note that has no id, or edits one. Returns it as it is stored.
    Result<Note> saveNote(Note note);
    Result<Done> deleteNote(const std::string& id);
    Result<Done> saveSearch(const SavedSearch& search);
    Result<Done> deleteSearch(const std::string& name);
    /// With no value, back to its default.
    Result<Done> changeSetting(Setting setting, const std::optional<std::string>& value);

    // In trial_store.cpp. No import owns a trial, so removing one leaves it.
    /// Reads only what has changed since `earlier`, and returns that very set if nothing has.
    Result<TrialSetPtr> trials(const TrialSetPtr& earlier = {}) const;
    /// Always as a new trial.
    Result<TrialId> addTrial(Trial trial);
    /// For a watched folder's files: it takes only trials, and none that the user has removed.
    ImportReport importNewTrials(std::span<const Input> files, const Monitor& monitor = {});
    Result<Done> describeTrial(TrialId id, const TrialWording& wording);
    Result<Done> removeTrials(std::span<const TrialId> ids);
    Result<Done> calibrate(const std::string& gpu, double factor);

private:
    Library(std::unique_ptr<SQLite::Database> database, std::string name);
    static Result<Library> connect(const std::string& name);

    // In transactions.h. Each turns what `action` throws into a problem; the last two make it one
    // transaction.
    template <class Action>
    auto guarded(Action action) const -> Result<decltype(action())>;
    template <class Action>
    auto reading(Action action) const -> Result<decltype(action())>;
    template <class Action>
    auto writing(Action action) -> Result<decltype(action())>;

    std::unique_ptr<SQLite::Database> database_;
    std::string name_;
};

/// Whether writing to `path` would harm the library.
bool isPartOfLibrary(const std::filesystem::path& path, const std::filesystem::path& library);

} // namespace ks
