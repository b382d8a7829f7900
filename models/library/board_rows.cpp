#include "models/library/board_rows.h"

#include "models/catalog/records/same_suite.h"
#include "models/catalog/records/stored_manifest.h"
#include "models/library/connection.h"
#include "models/library/definition_rows.h"
#include "models/library/ranking_rows.h"
#include "models/library/tables.h"

#include <algorithm>
#include <limits>

namespace ks {

template <>
struct Table<BoardProblem> {
    static constexpr std::string_view name = "board_problems";
    static void columns(auto& r, auto&& column) {
        column("suite", r.suite);
        column("kernel_id", r.kernelId);
        column("problem", r.name);
        column("gpu_types", r.gpuTypes);
        column("baselines_ns", r.baselinesNs);
        column("bounds_ns", r.boundsNs);
    }
};

template <>
struct Table<BoardEntry> {
    static constexpr std::string_view name = "board_entries";
    static void columns(auto& r, auto&& column) {
        column("id", r.id);
        column("kernel_id", r.kernelId);
        column("problem", r.problem);
        column("username", r.username);
        column("status", r.status);
        column("correct", r.correct);
        column("disqualified", r.disqualified);
        column("reason", r.reason);
        column("latency_ms", r.latencyMs);
        column("sol_score", r.solScore);
        column("speedup", r.speedup);
        column("faster_cases", r.fasterCases);
        column("total_cases", r.totalCases);
        column("gpu", r.gpu);
        column("stack", r.stack);
        column("worker", r.worker);
        column("observed_at", r.observedAt);
        column("run", r.run);
    }
};

template <>
struct Table<BoardTotal> {
    static constexpr std::string_view name = "board_totals";
    static void columns(auto& r, auto&& column) {
        column("problem", r.problem);
        column("entries", r.entries);
        column("imported_at", r.importedAt);
    }
};

template <>
struct Table<BoardCount> {
    static constexpr std::string_view name = "board_counts";
    static void columns(auto& r, auto&& column) {
        column("problem", r.problem);
        column("kernel_id", r.kernelId);
        column("submissions", r.submissions);
        column("imported_at", r.importedAt);
    }
};

namespace {

/// Of the rows that share `key`, the last in `order`.
template <class T>
std::vector<T> latest(SQLite::Database& database, std::int64_t beforeImport, std::string_view key,
                      std::string_view order) {
    return selectRecords<T>(database,
                            fmt::format("(SELECT *, row_number() OVER (PARTITION BY {} ORDER BY {}) AS age "
                                        "FROM {} WHERE import < ?)",
                                        key, order, Table<T>::name),
                            "age = 1 ORDER BY import", beforeImport);
}

template <class T>
void insertAll(SQLite::Database& database, const std::vector<T>& records, std::int64_t import) {
    SQLite::Statement insert(database, insertSql(Table<T>::name, "import", ColumnNames::of<T>()));
    for (const auto& record : records) {
        insertRecord(insert, import, record);
    }
}

bool isStored(SQLite::Database& database, BoardEntry entry) {
    return std::ranges::any_of(loadTable<BoardEntry>(database, "id = ?", entry.id),
                               [&](const BoardEntry& stored) {
                                   entry.run = stored.run;
                                   return stored == entry;
                               });
}

DefinedSuite suiteOf(const BoardDefinition& definition) {
    return {&std::get<WorkloadSpec>(definition.suite.spec).summary,
            &std::get<OperationSpec>(definition.operation.spec).summary};
}

} // namespace

Leaderboard loadLeaderboard(SQLite::Database& database, std::optional<std::int64_t> beforeImport) {
    const auto before = beforeImport.value_or(std::numeric_limits<std::int64_t>::max());
    // An old reply, imported late, must not undo a disqualification, a failure or a result.
    const auto lastWord = fmt::format(
        "disqualified DESC, {0} AND observed_at IS NULL DESC, observed_at DESC, {0} DESC, rowid DESC",
        "(status = 'FAILED' OR status = 'COMPLETED' AND NOT correct)");
    return {latest<BoardProblem>(database, before, "suite", "rowid DESC"),
            latest<BoardEntry>(database, before, "id", lastWord),
            latest<BoardTotal>(database, before, "problem", "rowid DESC"),
            latest<BoardCount>(database, before, "problem", "rowid DESC"), loadRankings(database, before)};
}

bool isNews(SQLite::Database& database, const Leaderboard& board) {
    const auto knownProblem = [&](const BoardProblem& problem) {
        return std::ranges::count(loadTable<BoardProblem>(database, "problem = ?", problem.name), problem) >
               0;
    };
    const auto knownTotal = [&](const BoardTotal& total) {
        return !loadTable<BoardTotal>(database, "problem = ? AND entries = ?", total.problem, total.entries)
                    .empty();
    };
    const auto knownCount = [&](const BoardCount& count) {
        return !loadTable<BoardCount>(database, "problem = ? AND submissions = ?", count.problem,
                                      count.submissions)
                    .empty();
    };
    return std::ranges::any_of(board.rankings,
                               [&](const OfficialRanking& ranking) { return isNews(database, ranking); }) ||
           std::ranges::any_of(board.definitions,
                               [&](const ProblemDefinition& one) { return isNews(database, one); }) ||
           !std::ranges::all_of(board.counts, knownCount) ||
           !std::ranges::all_of(board.problems, knownProblem) ||
           !std::ranges::all_of(board.totals, knownTotal) ||
           !std::ranges::all_of(board.entries,
                                [&](const BoardEntry& entry) { return isStored(database, entry); });
}

void storeLeaderboard(SQLite::Database& database, const Leaderboard& board, std::int64_t import) {
    insertAll(database, board.problems, import);
    insertAll(database, board.entries, import);
    insertAll(database, board.totals, import);
    insertAll(database, board.counts, import);
    storeDefinitions(database, board.definitions, import);
    for (const auto& ranking : board.rankings) {
        if (isNews(database, ranking)) {
            storeRanking(database, ranking, import);
        }
    }
}

void removeLeaderboard(SQLite::Database& database, std::int64_t import) {
    for (const auto table : {Table<BoardProblem>::name, Table<BoardEntry>::name, Table<BoardTotal>::name,
                             Table<BoardCount>::name}) {
        execute(database, fmt::format("DELETE FROM {} WHERE import = ?", table), import);
    }
    removeRankings(database, import);
    removeDefinitions(database, import);
}

std::vector<WaitingEntry> waitingEntries(SQLite::Database& database) {
    SQLite::Statement select(
        database, fmt::format("SELECT rowid, import, {} FROM board_entries WHERE run IS NULL AND correct",
                              joined(ColumnNames::of<BoardEntry>(), ", ")));
    std::vector<WaitingEntry> entries;
    while (select.executeStep()) {
        WaitingEntry waiting;
        readRow(select, waiting.row, waiting.import);
        RowReader(select).read(waiting.entry, 2);
        if (!waiting.entry.omission()) {
            entries.push_back(std::move(waiting));
        }
    }
    return entries;
}

void endWait(SQLite::Database& database, const WaitingEntry& waiting, const Digest& run) {
    execute(database, "UPDATE board_entries SET run = ? WHERE rowid = ?", run, waiting.row);
}

BoardGaps gapsOfBoard(SQLite::Database& database, const std::string& problem) {
    std::map<std::int64_t, bool> waits;
    std::int64_t kernelId = 0;
    for (const auto& entry : loadTable<BoardEntry>(database, "problem = ?", problem)) {
        waits[entry.id] = !entry.run && !entry.omission();
        kernelId = entry.kernelId;
    }
    BoardGaps gaps{std::ranges::count_if(waits, [](const auto& entry) { return entry.second; })};
    const auto has = [&](std::string_view rows) {
        SQLite::Statement select(database, fmt::format("SELECT 1 FROM {} = ?", rows));
        bindValue(select, 1, problem);
        return select.executeStep();
    };
    const auto totals = loadTable<BoardTotal>(database, "problem = ? ORDER BY rowid DESC LIMIT 1", problem);
    if (!has("board_rankings WHERE problem")) {
        if (!totals.empty() && std::ssize(waits) < totals.front().entries) {
            gaps.warnings.push_back(
                fmt::format("only {} of at least {} entries of {} were obtained, so its ranks count known "
                            "entries only. Refresh the problem to get its official ranking",
                            waits.size(), totals.front().entries, problem));
        }
    } else if (gaps.waiting == 0 && !has("board_problems WHERE problem") && !has("runs WHERE benchmark") &&
               !has("operations WHERE name")) {
        gaps.warnings.push_back(fmt::format("{} is not in the library, so its ranking waits for it. Refresh "
                                            "the problem, or import its reply of /kernels/{{id}}",
                                            problem));
    }
    if (gaps.waiting > 0) {
        gaps.warnings.push_back(
            fmt::format("{} is not in the library, so {} of its entries wait for it. Refresh the "
                        "problem, or import the reply of /kernels/{}",
                        problem, gaps.waiting, kernelId));
    }
    return gaps;
}

DefinitionFinder::DefinitionFinder(SQLite::Database& database, std::span<const BoardProblem> incoming)
    : database_(database) {
    // A later suite takes an earlier one's place, and a reply's that of a catalog.
    SQLite::Statement select(
        database, "SELECT o.name, w.digest FROM workloads w JOIN operations o ON o.digest = w.operation "
                  "WHERE w.is_suite AND w.correctness = ? ORDER BY w.manifest");
    bindValue(select, 1, boardCorrectness());
    while (select.executeStep()) {
        readValue(select.getColumn(1), suites_[select.getColumn(0).getString()]);
    }
    for (const auto& problem : loadTable<BoardProblem>(database, "TRUE ORDER BY rowid")) {
        suites_[problem.name] = problem.suite;
    }
    for (const auto& problem : incoming) {
        suites_[problem.name] = problem.suite;
    }
}

std::span<const BoardDefinition> DefinitionFinder::find(const std::string& problem) {
    if (const auto found = loaded_.find(problem); found != loaded_.end()) {
        return found->second;
    }
    const auto named = suites_.find(problem);
    auto latest = named != suites_.end() ? definitionOf(named->second) : std::nullopt;
    if (!latest) {
        return {};
    }
    // A catalog's suite comes before a reply's, and an earlier one before a later, as it has the runs.
    SQLite::Statement select(database_, R"sql(
        SELECT w.digest FROM workloads w JOIN operations o ON o.digest = w.operation JOIN manifests m ON m.id = w.manifest
        WHERE w.is_suite AND o.name = ? ORDER BY m.origin DESC, m.id)sql");
    bindValue(select, 1, problem);
    auto& same = loaded_[problem];
    while (select.executeStep()) {
        Digest suite;
        readValue(select.getColumn(0), suite);
        if (auto other = definitionOf(suite); other && sameCases(suiteOf(*other), suiteOf(*latest))) {
            same.push_back(std::move(*other));
        }
    }
    if (same.empty()) {
        same.push_back(std::move(*latest));
    }
    return same;
}

std::optional<BoardDefinition> DefinitionFinder::definitionOf(const Digest& digest) {
    auto suite = load(digest);
    const auto* workload = suite ? std::get_if<WorkloadSpec>(&suite->spec) : nullptr;
    auto operation = workload != nullptr ? load(workload->summary.operation) : std::nullopt;
    if (!operation || operation->kind != Kind::OperationSpec) {
        return std::nullopt;
    }
    return BoardDefinition{std::move(*operation), std::move(*suite)};
}

std::optional<Manifest> DefinitionFinder::load(const Digest& digest) {
    SQLite::Statement select(database_, "SELECT json FROM manifests WHERE digest = ?");
    bindValue(select, 1, digest);
    auto stored = StoredManifest::from(select.executeStep() ? select.getColumn(0).getString() : "");
    return stored.computed == digest ? std::move(stored.decoded) : std::nullopt;
}

} // namespace ks
