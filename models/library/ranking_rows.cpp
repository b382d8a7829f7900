#include "models/library/ranking_rows.h"

#include "models/catalog/names.h"
#include "models/library/tables.h"

#include <algorithm>

namespace ks {

template <>
struct Table<OfficialRanking> {
    static constexpr std::string_view name = "board_rankings";
    static void columns(auto& r, auto&& column) {
        column("problem", r.problem);
        column("kernel_id", r.kernelId);
        column("gpu", r.gpu);
        column("stack", r.stack);
        column("stack_assumed", r.stackAssumed);
        column("obtained_at", r.obtainedAt);
        column("protocol", r.protocol);
        column("environment", r.environment);
    }
};

template <>
struct Table<OfficialRow> {
    static constexpr std::string_view name = "board_ranking_rows";
    static void columns(auto& r, auto&& column) {
        column("rank", r.rank);
        column("username", r.username);
        column("sol_score", r.solScore);
        column("latency_ns", r.latencyNs);
        column("speedup", r.speedup);
        column("faster_cases", r.fasterCases);
        column("total_cases", r.totalCases);
    }
};

namespace {

/// With their rows, in the order of importing.
std::vector<OfficialRanking> rankingsWhere(SQLite::Database& database, std::string_view condition,
                                           const auto&... parameters) {
    SQLite::Statement select(database,
                             fmt::format("SELECT id, {} FROM board_rankings WHERE {} ORDER BY id",
                                         joined(ColumnNames::of<OfficialRanking>(), ", "), condition));
    int index = 0;
    (bindValue(select, ++index, parameters), ...);
    std::vector<OfficialRanking> rankings;
    while (select.executeStep()) {
        auto& ranking = rankings.emplace_back();
        RowReader(select).read(ranking, 1);
        ranking.rows =
            loadTable<OfficialRow>(database, "ranking = ? ORDER BY rowid", select.getColumn(0).getInt64());
    }
    return rankings;
}

} // namespace

std::vector<OfficialRanking> loadRankings(SQLite::Database& database, std::int64_t beforeImport) {
    return rankingsWhere(database, R"sql(
        id IN (SELECT first_value(id) OVER (PARTITION BY problem, gpu, stack ORDER BY obtained_at DESC, id DESC)
               FROM board_rankings WHERE import < ?))sql",
                         beforeImport);
}

bool isNews(SQLite::Database& database, const OfficialRanking& ranking) {
    const auto known = rankingsWhere(database, "problem = ? AND gpu = ? AND stack = ?", ranking.problem,
                                     ranking.gpu, ranking.stack);
    if (ranking.stackAssumed) {
        return std::ranges::count(known, ranking.rows, &OfficialRanking::rows) == 0;
    }
    return known.empty() || known.back().rows != ranking.rows || known.back().stackAssumed ||
           known.back().obtainedAt.date() < ranking.obtainedAt.date();
}

void storeRanking(SQLite::Database& database, const OfficialRanking& ranking, std::int64_t import) {
    SQLite::Statement heading(
        database, insertSql(Table<OfficialRanking>::name, "import", ColumnNames::of<OfficialRanking>()));
    insertRecord(heading, import, ranking);
    const std::int64_t id = database.getLastInsertRowid();
    SQLite::Statement line(database,
                           insertSql(Table<OfficialRow>::name, "ranking", ColumnNames::of<OfficialRow>()));
    for (const auto& row : ranking.rows) {
        insertRecord(line, id, row);
    }
}

void removeRankings(SQLite::Database& database, std::int64_t import) {
    execute(
        database,
        "DELETE FROM board_ranking_rows WHERE ranking IN (SELECT id FROM board_rankings WHERE import = ?)",
        import);
    execute(database, "DELETE FROM board_rankings WHERE import = ?", import);
}

std::string assumeStack(SQLite::Database& database, OfficialRanking& ranking) {
    std::map<std::string, int> joins{{std::string(newestKnownStack), 0}};
    SQLite::Statement select(database, R"sql(
        SELECT version, benchmark = ?, sol_score, value FROM runs JOIN protocols ON protocols.digest = protocol
        WHERE source = ? AND version NOT IN ('', 'unknown'))sql");
    bindValue(select, 1, ranking.problem);
    bindValue(select, 2, std::string(solExecBench));
    while (select.executeStep()) {
        const auto isThisRun = [&](const OfficialRow& row) {
            return row.hasFigures(select.getColumn(2).getDouble(), select.getColumn(3).getDouble());
        };
        joins[select.getColumn(0).getString()] +=
            select.getColumn(1).getInt() != 0 && std::ranges::any_of(ranking.rows, isThisRun) ? 1 : 0;
    }
    const auto [stack, rows] = *std::ranges::max_element(
        joins, {}, [](const auto& one) { return std::pair(one.second, naturalKey(one.first)); });
    ranking.stack = stack;
    ranking.stackAssumed = true;
    const auto newest =
        std::ranges::max_element(joins, {}, [](const auto& one) { return naturalKey(one.first); })->first;
    return fmt::format(
        "a saved ranking names no stack, so that of {} is taken as {}{}. Refresh the problem to be sure",
        ranking.problem, stack,
        stack == newest ? ", the newest" : fmt::format(", where the library knows {} of its entries", rows));
}

} // namespace ks
