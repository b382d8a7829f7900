#include "models/library/schema.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <chrono>
#include <thread>

namespace ks {
namespace {

constexpr int applicationId = 0x4B534C42; // "KSLB"
constexpr int schemaVersion = 1;

// Once released, this text is frozen: a change is a migration to a new version.
constexpr const char* schema = R"sql(
CREATE TABLE imports (
    id INTEGER PRIMARY KEY, file TEXT NOT NULL, imported_at TEXT NOT NULL, catalog_date TEXT);
CREATE TABLE manifests (
    id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, kind TEXT NOT NULL,
    origin INTEGER NOT NULL, -- 0 a file, 1 a run page, 2 the catalog
    json TEXT NOT NULL);
CREATE TABLE import_manifests (
    import INTEGER NOT NULL REFERENCES imports, manifest INTEGER NOT NULL REFERENCES manifests,
    PRIMARY KEY (import, manifest)) WITHOUT ROWID;

-- Derived from the manifests, so that opening a library parses no JSON.
CREATE TABLE operations (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    name TEXT NOT NULL, family TEXT NOT NULL);
CREATE TABLE workloads (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    operation BLOB NOT NULL, correctness BLOB NOT NULL, is_suite INTEGER NOT NULL, label TEXT NOT NULL);
CREATE TABLE implementations (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    title TEXT NOT NULL, revision TEXT, has_source INTEGER NOT NULL);
CREATE TABLE protocols (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    harness TEXT NOT NULL, version TEXT);
CREATE TABLE environments (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    product TEXT NOT NULL, architecture TEXT NOT NULL, form_factor TEXT, framework TEXT);
CREATE TABLE runs (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    implementation BLOB NOT NULL, workload BLOB NOT NULL, protocol BLOB NOT NULL, environment BLOB NOT NULL,
    title TEXT NOT NULL, status TEXT NOT NULL, observed_at TEXT NOT NULL,
    metric TEXT, statistic TEXT, unit TEXT, value REAL, samples INTEGER, low_ns REAL, high_ns REAL,
    has_raw_evidence INTEGER NOT NULL, source TEXT, benchmark TEXT, external_id TEXT,
    sol_score REAL, speedup REAL, faster_cases REAL, total_cases REAL);

-- Stated beside the manifests.
CREATE TABLE sources (
    slug TEXT PRIMARY KEY, name TEXT NOT NULL, attribution TEXT, license TEXT, terms TEXT, url TEXT);
CREATE TABLE projects (slug TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE authorships (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL, project TEXT NOT NULL);
CREATE TABLE operation_listings (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    name TEXT, tags TEXT NOT NULL); -- one tag to a line
CREATE TABLE run_listings (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    id TEXT, source TEXT, comparison_key BLOB, published_at TEXT, replications INTEGER NOT NULL,
    rerun INTEGER NOT NULL, retracted_at TEXT, retraction_reason TEXT, supersedes_id TEXT);
CREATE TABLE run_pages (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    id TEXT, rank INTEGER, key_prefix TEXT, published_on TEXT, implementation TEXT, project TEXT,
    revision TEXT, workload TEXT, operation_title TEXT, source_name TEXT,
    retracted INTEGER NOT NULL, superseded INTEGER NOT NULL);
)sql";

struct Stamp {
    int application = 0;
    int version = 0;
    bool blank = false;
};

Stamp stampOf(SQLite::Database& database) {
    SQLite::Statement select(
        database,
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version");
    select.executeStep();
    const int application = select.getColumn(0).getInt();
    const int version = select.getColumn(1).getInt();
    return {application, version, application == 0 && version == 0 && select.getColumn(2).getInt() == 0};
}

/// With a write-ahead log, readers and the writer never wait for each other.
void enableWriteAheadLog(SQLite::Database& database) {
    // This pragma ignores the busy timeout, and two programs may create the library at once.
    for (int attempt = 0; attempt < 200 && database.tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY;
         ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

} // namespace

void prepareSchema(SQLite::Database& database) {
    if (stampOf(database).blank) {
        enableWriteAheadLog(database);
        SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
        if (stampOf(database).blank) {
            database.exec(schema);
            database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId,
                                      schemaVersion));
        }
        transaction.commit();
    }
    const Stamp stamp = stampOf(database);
    if (stamp.application != applicationId) {
        throw SQLite::Exception("it belongs to another program", SQLITE_NOTADB);
    }
    if (stamp.version > schemaVersion) {
        throw SQLite::Exception(fmt::format(
            "a newer Kernelscope wrote it (schema {}; this one reads {}). Upgrade, or choose another library",
            stamp.version, schemaVersion));
    }
    if (stamp.version != schemaVersion) {
        throwDamagedLibrary("it has no schema number");
    }
    database.exec("PRAGMA synchronous = FULL");
}

void checkSoundness(SQLite::Database& database) {
    if (database.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
        throwDamagedLibrary("its pages are inconsistent");
    }
}

void throwDamagedLibrary(const std::string& cause) {
    throw SQLite::Exception(cause, SQLITE_CORRUPT);
}

Problem libraryProblem(const std::string& name, const SQLite::Exception& error) {
    const auto message = [&]() -> std::string {
        switch (error.getErrorCode()) {
        case SQLITE_NOTADB:
            return fmt::format(
                "this is not a Kernelscope library ({}), and it was left untouched. Choose another file",
                error.what());
        case SQLITE_CORRUPT:
            return fmt::format("the library is damaged ({}), and was left untouched. Restore a copy, or move "
                               "it away and import again",
                               error.what());
        case SQLITE_FULL:
        case SQLITE_IOERR:
            return fmt::format("the library could not be read or written ({}), and is as it was. Check the "
                               "disk's free space",
                               error.what());
        case SQLITE_BUSY:
            return "another program keeps the library locked. Try again when it has finished";
        case SQLITE_READONLY:
        case SQLITE_CANTOPEN:
            return fmt::format(
                "cannot use the library ({}). It must be a file, and both it and its folder writable",
                error.what());
        default:
            return fmt::format("cannot use the library: {}", error.what());
        }
    };
    return {.file = name, .message = message()};
}

} // namespace ks
