// Reading a library's typed rows into Records.
#include "models/library/board_rows.h"
#include "models/library/definition_rows.h"
#include "models/library/tables.h"

#include <future>
#include <limits>

namespace ks {
namespace {

/// Each page is read once, so keeping them would only touch more memory.
constexpr const char* smallCache = "PRAGMA cache_size = 8";

/// An upper bound on the number of rows. An exact count reads the table, so only a large one is counted.
std::size_t roomFor(SQLite::Database& database, std::string_view table) {
    const auto ask = [&](const std::string& sql) { return database.execAndGet(sql).getInt64(); };
    const auto span = ask(
        fmt::format("SELECT (SELECT max(manifest) FROM {0}) - (SELECT min(manifest) FROM {0}) + 1", table));
    return static_cast<std::size_t>(
        span >= 0 && span <= 50'000 ? span : ask(fmt::format("SELECT count(*) FROM {}", table)));
}

/// Which manifests' rows are wanted.
struct Scope {
    std::optional<std::int64_t> beforeImport;

    std::string where(Brought what) const {
        return beforeImport
                   ? fmt::format(
                         "manifest IN (SELECT manifest FROM import_manifests WHERE import < {} AND {})",
                         *beforeImport, broughtWith(what))
                   : "TRUE";
    }

    template <class T>
    std::vector<T> load(SQLite::Database& database, Brought what = Brought::Manifest) const {
        std::vector<T> records;
        records.reserve(roomFor(database, Table<T>::name));
        appendRecords(records, database, Table<T>::name, where(what));
        return records;
    }
};

/// About half of a catalog's rows.
Records loadHalf(SQLite::Database& database, const Scope& scope) {
    return {.operations = scope.load<Operation>(database),
            .workloads = scope.load<Workload>(database),
            .implementations = scope.load<Implementation>(database),
            .protocols = scope.load<Protocol>(database),
            .environments = scope.load<Environment>(database),
            .catalog = {.runs = scope.load<RunListing>(database, Brought::Columns)}};
}

/// Through a second connection. Empty if that can't be had, or sees the library at another moment.
std::optional<Records> loadHalfBeside(const std::string& file, const std::string& stamp, const Scope& scope) {
    try {
        SQLite::Database second(file, SQLite::OPEN_READONLY | SQLite::OPEN_NOMUTEX);
        second.exec(smallCache);
        const SQLite::Transaction oneMoment(second);
        return loadRecordsStamp(second) == stamp ? std::optional(loadHalf(second, scope)) : std::nullopt;
    } catch (const SQLite::Exception&) {
        return std::nullopt; // If the library is at fault, the first connection will say how.
    }
}

/// A bundle's stand-in for a page holds only a rank, which is outdated once a catalog lists the run.
constexpr std::string_view isOutdatedRank = R"sql(
    (id IS NULL AND key_prefix IS NULL AND implementation IS NULL AND NOT retracted AND NOT superseded
     AND EXISTS (SELECT 1 FROM imports CROSS JOIN import_manifests AS link
                 ON link.import = imports.id AND link.manifest = run_pages.manifest WHERE catalog_date IS NOT NULL)))sql";

} // namespace

std::string loadRecordsStamp(SQLite::Database& database) {
    return database
        .execAndGet("SELECT count(*) || ' ' || max(id) || ' ' || max(imported_at || file) FROM imports")
        .getString();
}

std::optional<Instant> loadCatalogDate(SQLite::Database& database, std::optional<std::int64_t> beforeImport) {
    std::optional<Instant> date;
    readValue(
        database.execAndGet(fmt::format("SELECT max(catalog_date) FROM imports WHERE id < {}",
                                        beforeImport.value_or(std::numeric_limits<std::int64_t>::max()))),
        date);
    return date;
}

Records loadRecords(SQLite::Database& database, std::optional<std::int64_t> beforeImport) {
    const Scope scope{beforeImport};
    auto beside = database.getFilename() == ":memory:"
                      ? std::future<std::optional<Records>>()
                      : std::async(std::launch::async, loadHalfBeside, database.getFilename(),
                                   loadRecordsStamp(database), scope);
    database.exec(smallCache);
    auto runs = scope.load<RunRecord>(database);
    CatalogColumns catalog{.date = loadCatalogDate(database, beforeImport),
                           .sources = loadTable<Source>(database),
                           .projects = loadTable<Project>(database),
                           .operations = scope.load<OperationListing>(database, Brought::Columns),
                           .implementations = scope.load<ImplementationListing>(database, Brought::Columns)};
    auto half = beside.valid() ? beside.get() : std::nullopt;
    Records records = half ? std::move(*half) : loadHalf(database, scope);
    records.runs = std::move(runs);
    catalog.runs = std::move(records.catalog.runs);
    records.catalog = std::move(catalog);
    records.pages = loadTable<RunPage>(
        database, fmt::format("{} AND NOT {}", scope.where(Brought::Page), isOutdatedRank));
    records.leaderboard = loadLeaderboard(database, beforeImport);
    records.outlines = loadOutlines(database, beforeImport);
    database.exec(usualCache);
    return records;
}

} // namespace ks
