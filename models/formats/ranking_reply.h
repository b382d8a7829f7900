#pragma once

#include "models/base/field.h"
#include "models/base/json_writing.h"
#include "models/catalog/records/leaderboard.h"

// The reply of `/leaderboard/kernel/{id}/{gpu}`: the leaderboard's own ranking.
namespace ks {

/// A row of a bundle or of a download. It holds a reply's `data`, with what that leaves out.
inline constexpr std::string_view rankingsTable = "kernelscope_rankings";

/// From a reply's `data`, dated now. Faults go to its findings.
OfficialRanking decodeRanking(const Field& data);
/// From a row of `rankingsTable`.
OfficialRanking decodeRankingRow(const Field& row);
JsonObject rankingRowOf(const OfficialRanking& ranking);

} // namespace ks
