#pragma once

#include "models/catalog/records/case_list.h"
#include "models/hardware/tensors.h"

// A problem as its folder or the leaderboard's reply defines it. NVIDIA licenses these for one's own
// evaluation only, so they never become manifests, and no bundle or export is made from them.
namespace ks {

/// As much as a snapshot holds.
struct ProblemOutline {
    std::string name;
    std::optional<std::string> level; ///< One of problemLevels.
    std::optional<std::string> model;
    // A reply has these in its manifests instead.
    Axes constants;
    std::vector<DerivedAxis> derived;
    TensorList tensors;
    std::optional<CaseList> cases;

    /// Takes what a later import says, and keeps what that leaves out.
    void update(const ProblemOutline& later);

    friend bool operator==(const ProblemOutline&, const ProblemOutline&) = default;
};

struct ProblemDefinition {
    ProblemOutline outline;
    std::optional<std::string> description;
    std::optional<std::string> reference; ///< Python. Only a rerun that the user starts runs it.
    // The two files of its folder, from which a job is made. A reply has neither.
    std::optional<std::string> definitionJson;
    std::optional<std::string> workloadLines;

    void update(const ProblemDefinition& later);

    friend bool operator==(const ProblemDefinition&, const ProblemDefinition&) = default;
};

/// The subsets of SOL-ExecBench.
inline constexpr std::array<std::string_view, 4> problemLevels{"L1", "L2", "Quant", "FlashInfer-Bench"};

/// The level that a tag or a folder's name spells, in any letter case.
std::optional<std::string> levelCalled(std::string_view name);
/// The leaderboard's ids run through the levels in turn, while each level numbers its names from 1. Empty if
/// the two don't agree.
std::optional<std::string> levelOfProblem(std::int64_t kernelId, std::string_view name);

} // namespace ks
