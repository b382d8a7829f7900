#pragma once

#include "models/base/digest.h"
#include "models/base/problem.h"
#include "models/formats/table_question.h"
#include "models/trials/trial_id.h"

#include <map>
#include <vector>

namespace ks {

/// What became of a trial that a file brought.
struct TrialArrival {
    enum Kind : std::uint8_t {
        Added,
        Grown,
        Known,
        Amended, ///< It was known, but without the GPU, operation or source that came with it now.
        Removed,
    };

    Kind kind = Added;
    TrialId id = 0;

    bool isNews() const { return kind == Added || kind == Grown; }
};

struct TrialCounts {
    std::int64_t added = 0;
    std::int64_t grown = 0; ///< Their files had more traces than when they were last read.
    std::int64_t known = 0;
    std::int64_t amended = 0;    ///< Of the known.
    std::int64_t removed = 0;    ///< Left out, as the user had removed them.
    std::vector<TrialId> ids;    ///< Of the added and the grown.
    std::optional<TrialId> last; ///< A known one only if none was added or grew.

    void count(const TrialArrival& arrival);
};

struct ImportReport {
    std::int64_t manifestsAdded = 0; ///< Of every kind.
    std::int64_t runsAdded = 0;
    std::int64_t runsKnown = 0;
    std::int64_t servingRunsAdded = 0; ///< No other count includes serving results.
    std::int64_t notesAdded = 0;       ///< Or edited.
    std::int64_t notesKnown = 0;
    TrialCounts trials;
    std::int64_t problemsRead = 0;         ///< Of the leaderboard, with their baselines and bounds.
    std::int64_t rankingsRead = 0;         ///< The leaderboard's official ones.
    std::int64_t countsRead = 0;           ///< Of problems' submissions.
    std::optional<std::string> lastRanked; ///< The problem of the last of those rankings.
    std::int64_t entriesWaiting = 0;       ///< For their problem.
    std::map<std::string, std::int64_t> entriesUnranked; ///< By reason.
    std::map<std::string, bool>
        defined; ///< The problems whose folders were read, and whether each brought news.
    std::int64_t rejected = 0;
    std::int64_t skipped = 0;
    std::optional<Digest> runToShow;   ///< The first run of the last file that was not an export.
    std::optional<std::int64_t> batch; ///< The number of its first import, unless no record changed.
    std::vector<Problem> problems;
    TableNews tables;
    bool cancelled = false;

    std::int64_t definitionsAdded() const;
    /// "Added 2 runs · 1 already known"
    std::string summary() const;
};

} // namespace ks
