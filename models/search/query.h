#pragma once

#include "models/analysis/snapshot.h"
#include "models/search/terms.h"

#include <functional>

namespace ks {

/// What a query selects from a snapshot. It never changes a rank.
struct Matches {
    std::vector<bool> runs;           ///< By Snapshot::indexOf().
    std::vector<const Group*> groups; ///< Those with a selected run, in the snapshot's order.
    std::int64_t runCount = 0;
};

class Query {
public:
    using Test = std::function<bool(const Run&)>;

    /// The empty query selects everything.
    static Result<Query, QueryError> parse(std::string_view text);

    bool empty() const { return terms_.empty(); }
    Matches select(const Snapshot& snapshot) const;

private:
    struct Condition {
        bool negated = false;
        std::vector<Test> alternatives;
    };
    std::vector<Condition> terms_;
};

} // namespace ks
