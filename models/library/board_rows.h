#pragma once

#include "models/catalog/records/records.h"
#include "models/formats/board_mapping.h"
#include "models/library/schema.h"

#include <map>

// The leaderboard's facts in a library. Each row belongs to the import that brought it, and goes with it.
namespace ks {

/// One of each problem, entry, total, count and ranking: the latest word on it, as of just before that
/// import.
Leaderboard loadLeaderboard(SQLite::Database& database, std::optional<std::int64_t> beforeImport);
/// Whether it says anything that no import has said.
bool isNews(SQLite::Database& database, const Leaderboard& board);
void storeLeaderboard(SQLite::Database& database, const Leaderboard& board, std::int64_t import);
void removeLeaderboard(SQLite::Database& database, std::int64_t import);

/// An entry that ranks, and came before its problem.
struct WaitingEntry {
    std::int64_t row = 0;
    std::int64_t import = 0;
    BoardEntry entry;
};

std::vector<WaitingEntry> waitingEntries(SQLite::Database& database);
void endWait(SQLite::Database& database, const WaitingEntry& waiting, const Digest& run);

/// What is still missing of a problem's board.
struct BoardGaps {
    std::int64_t waiting = 0;
    std::vector<std::string> warnings;
};

BoardGaps gapsOfBoard(SQLite::Database& database, const std::string& problem);

/// Finds a problem's manifests by its name, whether a reply or a catalog brought them.
class DefinitionFinder {
public:
    /// `incoming` are problems whose manifests are stored, but whose rows are not yet.
    DefinitionFinder(SQLite::Database& database, std::span<const BoardProblem> incoming);

    /// The problem's definitions that differ only in tags or in the order of cases, the preferred one first.
    std::span<const BoardDefinition> find(const std::string& problem);

private:
    std::optional<BoardDefinition> definitionOf(const Digest& digest);
    std::optional<Manifest> load(const Digest& digest);

    SQLite::Database& database_;
    std::map<std::string, Digest> suites_;
    std::map<std::string, std::vector<BoardDefinition>> loaded_;
};

} // namespace ks
