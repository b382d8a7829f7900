#pragma once

#include "models/limits/limits.h"

// A problem is all that goes by one operation's name, whether a catalog, a reply or a folder has defined it.
namespace ks {

class Assessor;
struct ListedTrial;

/// A problem in a list of them.
struct Headroom {
    std::string name;
    std::optional<std::string> level;
    std::optional<std::string> family;
    const Group* group = nullptr; ///< The one that stands for it. Null if it has no runs.
    std::optional<std::int64_t> entrants;
    Distance distance; ///< Of that group's #1.

    /// Empty for a problem that is too small to have any.
    std::optional<double> room() const;
    /// Whether people compete on it. Elsewhere #1 is only a library's baseline.
    bool isContest() const;
    /// Whether the leaderboard has bounds for it that the library lacks.
    bool lacksBounds() const { return group != nullptr && group->boardName() && group->problem == nullptr; }
};

/// The group that stands for a problem: a suite on its newest stack and its most contested GPU, or else its
/// slowest case. Null if there are none.
const Group* mainGroupOf(std::span<const Group* const> groups);

/// The problems of these groups, and those others. Contests come first, and among them the most room.
std::vector<Headroom> headroomOf(std::span<const Group* const> groups,
                                 std::span<const std::string> withoutRuns, Limits& limits);

struct ProblemCase {
    Axes axes;         ///< Those that vary.
    Distance distance; ///< With the time of `best`.
    std::optional<double> baselineNs;
    const Run* best = nullptr; ///< Where the case was measured alone. A suite's runs give no time of a case.
};

struct GroupDistance {
    const Group* group = nullptr;
    Distance distance; ///< Of its #1.
};

/// All that a snapshot knows of one problem. It points into that.
struct ProblemFacts {
    Headroom headroom;
    const Operation* definition = nullptr; ///< Null where only a folder defines it.
    WorkModel model;
    std::vector<std::string> models; ///< Those that it was taken from.
    std::string gpu;                 ///< On which the cases' floors and bounds hold.
    std::vector<ProblemCase> cases;
    std::vector<GroupDistance> groups; ///< The main one first.
};

/// `focus` is the group of it whose GPU and workload are wanted. With null, the main one.
ProblemFacts factsOf(const std::string& problem, const Group* focus, Limits& limits);

/// On any GPU, in the order of adding.
std::vector<std::shared_ptr<const ListedTrial>> trialsOfProblem(std::string_view problem,
                                                                const Assessor& assessor);

/// The problems that a user may mean by a name, a slug, an alias or a number.
std::vector<std::string> problemsCalled(const Snapshot& snapshot, std::string_view name);

} // namespace ks
