#pragma once

#include "models/catalog/snapshot.h"

namespace ks {

inline constexpr std::size_t maxComparedRuns = 8;

/// What can keep two runs from being comparable.
enum class Aspect { Operation, Workload, Protocol, Environment, Metric };

constexpr std::string_view nameOf(Aspect aspect) {
    constexpr std::array names{"operation", "workload", "protocol", "environment", "metric"};
    return names[static_cast<std::size_t>(aspect)];
}

std::vector<Aspect> differences(const Group& a, const Group& b);
/// "protocol and environment"
std::string listAspects(std::span<const Aspect> aspects);

/// A run against the first of its comparison.
struct ComparisonRow {
    const Run* run = nullptr;
    bool comparable = false;
    std::vector<Aspect> differs;
    std::optional<double> ratio;
    std::optional<double> deltaNs;
    std::optional<double> scoreDelta;
};

struct Comparison {
    const Run* baseline = nullptr;       ///< The first run, or #1. Null when the one run's group has no #1.
    std::optional<RankBy> againstLeader; ///< Set when the baseline is meant to be #1.
    bool leaderMissing = false;
    std::vector<const Group*> related;
    std::vector<ComparisonRow> rows;

    /// The baseline, then the others, each once.
    std::vector<const Run*> runs() const;
    /// Everything in which some run differs from the baseline.
    std::vector<Aspect> differs() const;
};

/// The ranked run that follows the group's #1, or null.
const Run* runnerUp(const Group& group, RankBy basis);

ComparisonRow compareRun(const Run& run, const Run& baseline);
Comparison compareWithLeader(const Snapshot& snapshot, const Run& run, RankBy basis);
/// The first of two or more runs is the baseline.
Comparison compareRuns(const Snapshot& snapshot, std::span<const Run* const> runs);

} // namespace ks
