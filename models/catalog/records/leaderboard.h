#pragma once

#include "models/base/digest.h"
#include "models/base/time.h"
#include "models/catalog/records/problem_definition.h"

#include <vector>

// What NVIDIA's SOL-ExecBench leaderboard says beside the manifests that its replies map to.
namespace ks {

struct BoardProblem {
    Digest suite;
    std::int64_t kernelId = 0;
    std::string name;
    std::vector<std::string> gpuTypes;
    /// Each has a time for every case of the suite, in its order, or is empty.
    std::vector<double> baselinesNs;
    std::vector<double> boundsNs;

    /// Baselines and bounds hold on the problem's GPUs alone.
    bool holdsOn(std::string_view gpu) const;
    friend bool operator==(const BoardProblem&, const BoardProblem&) = default;
};

/// One submission, as one reply gave it.
struct BoardEntry {
    std::int64_t id = 0;
    std::int64_t kernelId = 0;
    std::string problem;
    std::string username;
    std::string status;
    bool correct = false;
    bool disqualified = false;
    std::optional<std::string> reason; ///< For the disqualification.
    std::optional<double> latencyMs;
    std::optional<double> solScore;
    std::optional<double> speedup;
    std::optional<double> fasterCases;
    std::optional<double> totalCases;
    std::optional<std::string> gpu;
    std::optional<std::string> stack;
    std::optional<std::string> worker;
    std::optional<Instant> observedAt;
    std::optional<Digest> run; ///< What it maps to, if it ranks and its problem is known.

    /// Why it doesn't rank: "disqualified", "incorrect", "failed", …
    std::optional<std::string> omission() const;
    /// It was evaluated, and failed or gave wrong results. One that still waits is neither.
    bool failed() const;
    friend bool operator==(const BoardEntry&, const BoardEntry&) = default;
};

/// How many entries a reply of the feed said that it has. The feed holds only a problem's newest, so this
/// never shows that all are known.
struct BoardTotal {
    std::string problem;
    std::int64_t entries = 0;
    Instant importedAt;
};

/// How many submissions the list of problems said that one has, on all stacks.
struct BoardCount {
    std::string problem;
    std::int64_t kernelId = 0;
    std::int64_t submissions = 0;
    Instant importedAt;
};

/// A line of an official ranking. It has no id and no date, so it can't become a manifest.
struct OfficialRow {
    std::int64_t rank = 0; ///< By score.
    std::string username;
    double solScore = 0;
    double latencyNs = 0;
    std::optional<double> speedup;
    std::optional<double> fasterCases;
    std::optional<double> totalCases;

    /// Whether these are its figures, which a ranking may have rounded.
    bool hasFigures(double score, double nanoseconds) const;
    friend bool operator==(const OfficialRow&, const OfficialRow&) = default;
};

/// The leaderboard's own ranking of one problem, on one GPU and stack.
struct OfficialRanking {
    std::string problem;
    std::int64_t kernelId = 0;
    std::string gpu;
    std::string stack; ///< A saved reply names none, and the import then chooses it.
    bool stackAssumed = false;
    Instant obtainedAt;
    /// The manifests that its entries would have, for when no run of them is known.
    Digest protocol;
    Digest environment;
    std::vector<OfficialRow> rows; ///< By rank.

    /// It starts at #1 and skips no rank.
    bool whole() const;
};

/// The newest that this program knows of. A library may know a newer one.
inline constexpr std::string_view newestKnownStack = "v1.1";

struct Leaderboard {
    std::vector<BoardProblem> problems;
    std::vector<BoardEntry> entries;
    std::vector<BoardTotal> totals;
    std::vector<BoardCount> counts;
    std::vector<OfficialRanking> rankings;
    /// Only on their way into a library. Records::outlines has them after that.
    std::vector<ProblemDefinition> definitions;

    bool empty() const {
        return problems.empty() && entries.empty() && totals.empty() && counts.empty() && rankings.empty() &&
               definitions.empty();
    }
    void append(const Leaderboard& more);
};

} // namespace ks
