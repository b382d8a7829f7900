#pragma once

#include "models/base/time.h"
#include "models/trials/trial_id.h"

// The user's own results. They are kept apart from published runs, and never change a rank.
namespace ks {

/// The leaderboard's harness, and its timer.
inline constexpr std::string_view officialHarness = "sol-execbench";
inline constexpr std::string_view officialTimer = "cupti";
inline constexpr std::string_view eventTimer = "cuda_events";

/// The operation of traces that name none.
inline constexpr std::string_view unknownOperation = "unknown operation";
inline constexpr std::string_view unnamedSolution = "unnamed solution";

inline constexpr std::size_t maxTrialNameLength = 200;

enum class CaseOutcome : std::uint8_t {
    Passed,
    Failed,
    Skipped,
    Unchecked, ///< It was measured, but nothing checked its output.
};

/// What every list knows of a trial.
struct TrialHead {
    std::string operation; ///< The definition's name, which links it to published records.
    std::string solution;
    std::optional<std::string> gpu; ///< As its driver names it. Compare by GpuId.
    std::optional<Instant> observedAt;
    std::optional<std::string> harness; ///< Traces name none.
    std::optional<std::string> timer;
    bool profiled = false; ///< A profiler timed it, at other clocks and caches than any leaderboard.

    std::optional<std::string> commit;
    std::optional<bool> dirty; ///< Whether the tree differed from that commit.
    std::optional<std::string> sweep;
    std::optional<std::string> file; ///< The trace file or the job's folder.

    // The user's.
    std::optional<std::string> name;
    std::string note;
    std::optional<std::string> chosenOperation; ///< To link it to, whatever its traces say.
    bool pinned = false; ///< It is the reference for the other versions of its problem.

    // The library's to set.
    TrialId id = 0;
    Instant addedAt;

    const std::string& title() const { return name ? *name : solution; }
    const std::string& statedOperation() const { return chosenOperation ? *chosenOperation : operation; }
    /// The commit, and whether the tree differed from it. Empty without one.
    std::string commitText() const;
    const Instant& date() const { return observedAt ? *observedAt : addedAt; }
    friend bool operator==(const TrialHead&, const TrialHead&) = default;
};

/// Whether each word is in its name, solution, operation, GPU or note, in any letter case.
bool matchesWords(const TrialHead& trial, std::string_view words);

bool withSameTimer(const TrialHead& a, const TrialHead& b);

} // namespace ks
