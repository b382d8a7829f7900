#pragma once

#include "models/catalog/records/records.h"

#include <unordered_map>

namespace ks {

/// The leaderboard's reply on a problem can differ from the catalog in tags or in the order of cases, and
/// then has other digests. This tells which suite stands for the others: the catalog's, or else the first
/// imported.
class ProblemSuites {
public:
    ProblemSuites() = default;
    explicit ProblemSuites(const Records& records);

    /// `suite` itself, unless another stands for it.
    const Digest& standInFor(const Digest& suite) const;
    /// The latest word on the problem of a suite that stands in, with its times in that suite's order.
    const BoardProblem* problemOf(const Digest& suite) const;

private:
    std::unordered_map<Digest, Digest> standIns_;
    std::unordered_map<Digest, BoardProblem> problems_;
};

} // namespace ks
