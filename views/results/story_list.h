#pragma once

#include "models/trials/trial_id.h"
#include "views/common/long_list.h"

namespace ks {

/// A problem on one GPU, or all trials.
struct StoryEntry {
    std::string title;
    std::string detail;
    std::string date;
    std::optional<TrialId> latest; ///< Empty for all trials.
};

/// The problems that the user has trials of, above the list of the chosen one's versions.
class StoryList : public LongList {
    Q_OBJECT
public:
    StoryList();

    void setEntries(std::shared_ptr<const std::vector<StoryEntry>> entries, int current);

signals:
    void picked(std::optional<ks::TrialId> latest);

private:
    class Entries;
    class Delegate;

    explicit StoryList(Entries* entries);

    Entries* entries_;
    bool adjusting_ = false; ///< The change is ours, not the user's.
};

} // namespace ks
