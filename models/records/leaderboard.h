#pragma once

#include "models/records/digest.h"
#include "models/records/time.h"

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
    friend bool operator==(const BoardEntry&, const BoardEntry&) = default;
};

/// How many entries a reply said that a problem has.
struct BoardTotal {
    std::string problem;
    std::int64_t entries = 0;
    Instant importedAt;
};

struct Leaderboard {
    std::vector<BoardProblem> problems;
    std::vector<BoardEntry> entries;
    std::vector<BoardTotal> totals;

    bool empty() const { return problems.empty() && entries.empty() && totals.empty(); }
};

} // namespace ks
