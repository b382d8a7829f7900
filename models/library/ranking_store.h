#pragma once

#include "models/library/library.h"

// The leaderboard's official rankings in a library. Each belongs to the import that brought it.
namespace ks {

/// The latest of each problem, GPU and stack, as of just before that import.
std::vector<OfficialRanking> loadRankings(SQLite::Database& database, std::int64_t beforeImport);
/// A saved reply is no news if the library has had its rows. A download is, once a day, for its date.
bool isNews(SQLite::Database& database, const OfficialRanking& ranking);
void storeRanking(SQLite::Database& database, const OfficialRanking& ranking, std::int64_t import);
void removeRankings(SQLite::Database& database, std::int64_t import);

/// Gives a ranking that names no stack the one on which most of its rows are known runs, or else the newest.
/// Returns a warning that says which.
std::string assumeStack(SQLite::Database& database, OfficialRanking& ranking);

} // namespace ks
