#pragma once

#include "models/catalog/placing.h"

// Where an unpublished figure would stand, in words.
namespace ks {

/// "3rd", or in a partial group "3rd or lower" and "1st of those known".
std::string placeText(const Placing& placing, int rank);
/// "only 2 entries are known", or "against 12 entries".
std::string fieldLine(const Placing& placing);
/// "3rd or lower by latency and 4th or lower by SOL score; only 2 entries are known", or why there is no
/// rank.
std::string rankLine(const Placing& placing);
/// "1.21× slower than #1 by latency (Geometric, 23.5 µs): 5.05 µs behind". Empty without that rank.
std::string gapLine(const Placing& placing, RankBy basis);
/// What the leaderboard's replies have brought: "50 of the problem's 251 submissions obtained · not ranked: 1
/// incorrect", or the official ranking's date. Empty without replies.
std::string boardLine(const Group& group);

} // namespace ks
