#include "models/library/library.h"

#include "models/analysis/digest_checks.h"
#include "models/library/board_store.h"
#include "models/library/early_writeback.h"
#include "models/library/file_locks.h"
#include "models/library/importer.h"
#include "models/library/tables.h"
#include "models/library/transactions.h"
#include "models/records/json_parser.h"
#include "models/records/text.h"

#include <fmt/format.h>
#include <malloc.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace ks {
namespace {

std::optional<std::filesystem::path> pathFromEnvironment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? std::optional<std::filesystem::path>(value) : std::nullopt;
}

/// SQLite gives the files beside a read-only library its permissions, and leaves them there. They would keep
/// it read-only for good.
void unlockSideFiles(const std::filesystem::path& library) {
    namespace fs = std::filesystem;
    std::error_code absent;
    const auto file = fs::canonical(library, absent);
    if (absent) {
        return;
    }
    for (const char* ending : {"-wal", "-shm"}) {
        const auto side = file.string() + ending;
        if (access(side.c_str(), W_OK) != 0 && access(file.c_str(), W_OK) == 0) {
            fs::permissions(side, fs::perms::owner_write, fs::perm_options::add, absent);
        }
    }
}

void setUpSqlite() {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS,
                   0); // Counting its memory would make all its threads share one lock.
    protectFileLocks();
    startWritebackEarly();
}

std::string storedJson(SQLite::Database& database, const Digest& digest) {
    SQLite::Statement select(database, "SELECT json FROM manifests WHERE digest = ?");
    bindValue(select, 1, digest);
    return select.executeStep() ? select.getColumn(0).getString() : "";
}

} // namespace

std::string ImportReport::summary() const {
    std::vector<std::string> unranked;
    unranked.reserve(entriesUnranked.size());
    for (const auto& [reason, count] : entriesUnranked) {
        unranked.push_back(groupedDigits(count) + ' ' + reason);
    }
    const auto added =
        joined({runsAdded > 0 ? counted(runsAdded, "run")
                : manifestsAdded > 0 && problemsRead + rankingsRead == 0
                    ? counted(manifestsAdded, "manifest") + ", but no run"
                    : "",
                problemsRead > 0 && batch ? "the bounds of " + counted(problemsRead, "problem") : "",
                rankingsRead > 0 && batch ? counted(rankingsRead, "official ranking") : "",
                countsRead > 0 && problemsRead == 0 && batch
                    ? "the number of submissions to " + counted(countsRead, "problem")
                    : "",
                trials.added > 0 ? counted(trials.added, "trial") : "",
                trials.grown > 0 ? "more traces to " + counted(trials.grown, "trial") : "",
                notesAdded > 0 ? counted(notesAdded, "note") : ""},
               ", ");
    const auto known = runsKnown + notesKnown + trials.known;
    return joined(
        {cancelled ? "Cancelled" : "",
         "Added " + (added.empty() ? counted(0, notesKnown > 0     ? "note"
                                                : trials.known > 0 ? "trial"
                                                                   : "run")
                                   : added),
         known > 0 ? groupedDigits(known) + " already known" : "",
         unranked.empty() ? "" : "not ranked: " + joined(unranked, ", "),
         entriesWaiting > 0 ? groupedDigits(entriesWaiting) + " waiting for their problem" : "",
         rejected > 0 ? groupedDigits(rejected) + " refused" : "",
         skipped > 0 ? groupedDigits(skipped) + " skipped (serving results or files of other kinds)" : ""});
}

Library::Library(std::unique_ptr<SQLite::Database> database, std::string name)
    : database_(std::move(database)), name_(std::move(name)) {}
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(Library&& other) noexcept = default;
Library::~Library() = default;

std::filesystem::path Library::defaultPath() {
    const auto home = pathFromEnvironment("HOME").value_or(".");
    const auto data = pathFromEnvironment("XDG_DATA_HOME").value_or(home / ".local" / "share");
    return pathFromEnvironment("KERNELSCOPE_LIBRARY").value_or(data / "kernelscope" / "library.sqlite");
}

Result<Library> Library::connect(const std::string& name) {
    static std::once_flag once;
    std::call_once(once, setUpSqlite);
    try {
        constexpr int busyTimeoutMs = 10'000;
        auto database = std::make_unique<SQLite::Database>(
            name, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX, busyTimeoutMs);
        prepareSchema(*database);
        return Library(std::move(database), name);
    } catch (const SQLite::Exception& error) {
        return libraryProblem(name, error);
    }
}

Result<Library> Library::open(const std::filesystem::path& path) {
    // An absolute path can't be mistaken for one of SQLite's special names.
    std::error_code error;
    const auto absolute = std::filesystem::absolute(path, error);
    if (!error) {
        std::filesystem::create_directories(absolute.parent_path(), error);
    }
    if (error) {
        return Problem{.file = path.string(),
                       .message = "cannot create the library's folder: " + error.message()};
    }
    unlockSideFiles(absolute);
    return connect(absolute.string());
}

Result<Library> Library::inMemory() {
    return connect(":memory:");
}

ImportReport Library::import(std::span<const Input> inputs, const Monitor& monitor) {
    ImportReport report;
    importMore(report, inputs, monitor);
    return report;
}

void Library::importMore(ImportReport& report, std::span<const Input> inputs, const Monitor& monitor) {
    try {
        const auto files = expandFolders(inputs, report.problems);
        ImportBatch batch;

        for (std::size_t i = 0; i < files.size() && !report.cancelled; ++i) {
            const auto progress = [&](double fraction) {
                if (monitor.progress) {
                    monitor.progress((static_cast<double>(i) + fraction) / static_cast<double>(files.size()));
                }
            };
            importFile(*database_, files[i], {monitor.stop, progress}, batch, report);
        }
        // Only now, as another file may have held the next page or the problem.
        for (const auto& [problem, file] : batch.boards) {
            auto gaps = gapsOfBoard(*database_, problem);
            report.entriesWaiting += gaps.waiting;
            for (auto& gap : gaps.warnings) {
                report.problems.push_back({Severity::Warning, file, std::nullopt, std::move(gap)});
            }
        }
    } catch (const SQLite::Exception& error) {
        report.problems.push_back(libraryProblem(name_, error));
    }
    database_->tryExec(usualCache);
}

Result<SnapshotPtr> Library::snapshot() const {
    auto snapshot = reading([&] { return std::make_shared<const Snapshot>(loadRecords(*database_)); });

#ifdef __GLIBC__
    malloc_trim(0); // What building it borrowed would otherwise stay with the process.
#endif
    return snapshot;
}

Result<std::string> Library::manifestJson(const Digest& digest) const {
    return guarded([&] { return storedJson(*database_, digest); });
}

Result<RunManifests> Library::manifestsOf(const Run& run) const {
    return guarded([&] {
        const auto load = [&](const Digest& digest) {
            auto json = storedJson(*database_, digest);
            return json.empty() ? std::nullopt : std::optional(StoredManifest::from(std::move(json)));
        };
        const RunRecord& record = *run.record;
        RunManifests manifests{load(record.digest),   load(record.protocol), load(record.environment),
                               load(record.workload), std::nullopt,          load(record.implementation)};
        if (const Workload* workload = ownWorkload(run, manifests)) {
            manifests.operation = load(workload->operation);
        }
        return manifests;
    });
}

Result<Verification> Library::verify() const {
    return guarded([&] {
        checkSoundness(*database_);
        Verification result;
        JsonParser parser;
        SQLite::Statement select(*database_, "SELECT digest, json FROM manifests ORDER BY id");
        for (; select.executeStep(); ++result.checked) {
            Digest stated;
            readValue(select.getColumn(0), stated);
            const auto root = parser.parse(select.getColumn(1).getString());
            if (!root || findDuplicateKey(**root) != nullptr || Digest::of(hashedBytes(**root)) != stated) {
                result.failed.push_back(stated);
            }
        }
        return result;
    });
}

Result<std::int64_t> Library::revision() const {
    return guarded([&] { return std::int64_t{database_->execAndGet("PRAGMA data_version").getInt64()}; });
}

Result<Done> Library::backUp(const std::filesystem::path& path) const {
    std::error_code unknown;
    // A log that belongs to the old file would be replayed into the new one.
    if (isPartOfLibrary(path, name_) || std::filesystem::exists(path.string() + "-wal", unknown)) {
        return Problem{.file = path.string(),
                       .message = "this is a library that is in use. Choose another file"};
    }
    return copyLibrary(*database_, path);
}

bool isPartOfLibrary(const std::filesystem::path& path, const std::filesystem::path& library) {
    return std::ranges::any_of(std::array{"", "-wal", "-shm"}, [&](const char* ending) {
        std::error_code missing;
        return std::filesystem::equivalent(path, library.string() + ending, missing);
    });
}

} // namespace ks
