#pragma once

#include "models/analysis/snapshot.h"
#include "models/formats/byte_source.h"
#include "models/records/stored_manifest.h"

namespace SQLite {
class Database;
}

namespace ks {

struct ImportReport {
    std::int64_t manifestsAdded = 0; ///< Of every kind.
    std::int64_t runsAdded = 0;
    std::int64_t runsKnown = 0;
    std::int64_t rejected = 0;
    std::int64_t skipped = 0;
    std::optional<Digest> runToShow; ///< The first run of the last file that was not an export.
    std::vector<Problem> problems;
    bool cancelled = false;

    /// "Added 2 runs · 1 already known"
    std::string summary() const;
};

struct Verification {
    std::int64_t checked = 0;
    std::vector<Digest> failed;
};

/// One SQLite file of records. An object is one connection, for one thread at a time.
class Library {
public:
    /// Creates the file if need be. A newer, damaged or foreign one is refused untouched.
    static Result<Library> open(const std::filesystem::path& path);
    static Result<Library> inMemory();
    /// KERNELSCOPE_LIBRARY, else a file in the user's data folder.
    static std::filesystem::path defaultPath();

    Library(Library&& other) noexcept;
    Library& operator=(Library&& other) noexcept;
    ~Library();

    /// Imports files and folders, each file in one transaction.
    ImportReport import(std::span<const Input> inputs, const Monitor& monitor = {});

    Result<SnapshotPtr> snapshot() const;
    Result<RunManifests> manifestsOf(const Run& run) const;
    /// Hashes every stored manifest again.
    Result<Verification> verify() const;
    /// Changes whenever another connection commits.
    Result<std::int64_t> revision() const;

private:
    Library(std::unique_ptr<SQLite::Database> database, std::string name);
    static Result<Library> connect(const std::string& name);

    template <class Action>
    auto guarded(Action action) const -> Result<decltype(action())>;

    std::unique_ptr<SQLite::Database> database_;
    std::string name_;
};

} // namespace ks
