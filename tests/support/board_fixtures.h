#pragma once

#include "tests/support/fixtures.h"

// A fictional leaderboard problem, its entries and traces of it.
namespace ks::test {

inline constexpr const char* toyProblem = "009_toy_norm";

/// Two cases, Rows=8 and Rows=64, with baselines of 30 and 90 µs and bounds of 10 µs each.
Json problemReply();

struct Submission {
    int id = 1;
    std::string user = "Team Ant";
    double latencyMs = 0.02;
    double score = 0.8;
    Json more = Json::object(); ///< Merged into its row.

    Json row() const;
};

/// `total` is by default the number of rows.
std::string entriesReply(const std::vector<Submission>& entries, std::optional<int> total = {});
/// The list of problems, which says how many submissions this one has.
std::string countReply(int submissions);
/// The official ranking: the entries in their order, and the scoring baseline's row. `more` is merged into
/// its data.
std::string rankingReply(const std::vector<Submission>& entries, const Json& more = Json::object());
/// The problem and its whole board: Team Ant at 20 µs and 0.8, Team Bee at 25 µs and 0.85, Team Cat at 50 µs
/// and 0.5.
std::string wholeBoard();

/// One line. `evaluation` is merged into its own.
Json trace(int rows, double latencyMs, const Json& evaluation = Json::object());
/// Both cases, which at 20 and 45 µs give a geometric mean of 30 µs and the scores 2/3 and 16/23.
std::string tracesOf(const std::string& solution = "mine", double firstMs = 0.02, double secondMs = 0.045);

} // namespace ks::test
