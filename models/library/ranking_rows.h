#pragma once

#include "models/catalog/records/records.h"
#include "models/library/schema.h"

// The leaderboard's official rankings in a library. Each belongs to the import that brought it.
namespace ks {

/// The latest of each problem, GPU and stack, as of just before that import.
std::vector<OfficialRanking> loadRankings(SQLite::Database& database, std::int64_t beforeImport);
/// A saved reply is new only if its rows are. A download with known rows is still new once a day, to record
/// its date.
bool isNews(SQLite::Database& database, const OfficialRanking& ranking);
void storeRanking(SQLite::Database& database, const OfficialRanking& ranking, std::int64_t import);
void removeRankings(SQLite::Database& database, std::int64_t import);

/// Gives a ranking that names no stack the one on which most of its rows are known runs, or else the newest.
/// Returns a warning that says which.
std::string assumeStack(SQLite::Database& database, OfficialRanking& ranking);

} // namespace ks
