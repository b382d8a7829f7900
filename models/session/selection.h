#pragma once

#include "models/search/query.h"
#include "models/session/latest_job.h"

#include <QObject>

namespace ks {

/// What a search selected at one moment, with all that it points into. Any thread may read it.
struct Found {
    SnapshotPtr snapshot;
    NotebookPtr notebook;
    std::shared_ptr<const Matches> matches;
    RankBy rankBy = RankBy::Latency;

    SearchScope scope() const { return {*snapshot, *notebook}; }
    /// The same, as if `is:current` were part of the query.
    Found onCurrentStacks() const;
};

/// What every pane shows: one snapshot, filter, current run and set of chosen runs. Runs are remembered by
/// digest, so the selection outlives sorting, filtering and imports.
class Selection : public QObject {
    Q_OBJECT
public:
    struct Change {
        bool snapshot = false; ///< Implies all the rest: no earlier pointer may be kept.
        bool filter = false;
        bool group = false;
        bool run = false;
        bool chosen = false;
        bool rankBy = false;
        bool notebook = false;
        bool currentOnly = false;
    };

    explicit Selection(QObject* parent = nullptr);

    const SnapshotPtr& snapshot() const { return snapshot_; }
    const Notebook& notebook() const { return *notebook_; }
    SearchScope scope() const { return {*snapshot_, *notebook_}; }
    /// A null notebook leaves it as it is.
    void setSnapshot(SnapshotPtr snapshot, NotebookPtr notebook = {});

    /// These follow a new query, or a new snapshot, a moment later, with a change of filter.
    const Matches& matches() const { return *matches_; }
    Found found() const { return {snapshot_, notebook_, matches_, rankBy_}; }
    bool searching() const { return search_.pending(); }
    bool filtered() const { return matches_->filtered; }
    bool matches(const Run& run) const { return matches_->selected[snapshot_->indexOf(run)]; }
    /// While a query has an error, the last good one stays in force.
    void setQuery(std::string query);
    const std::optional<QueryError>& queryError() const { return queryError_; }

    const Run* run() const { return run_; }
    const Group* group() const { return run_ != nullptr ? run_->group : nullptr; }
    void select(const Digest& digest);
    /// Selects the group's best run among those that the filter matches.
    void selectGroup(const Group& group);

    bool canGoBack() const { return neighbour(-1).has_value(); }
    bool canGoForward() const { return neighbour(1).has_value(); }
    void goBack() { moveTo(neighbour(-1)); }
    void goForward() { moveTo(neighbour(1)); }

    RankBy rankBy() const { return rankBy_; }
    /// The basis that the current group can be ranked by.
    RankBy usableRankBy() const { return run_ != nullptr ? group()->usable(rankBy_) : rankBy_; }
    void setRankBy(RankBy basis);

    /// Whether the pages that add up groups leave out those on superseded stacks.
    bool currentOnly() const { return currentOnly_; }
    void setCurrentOnly(bool only);

    /// The runs chosen for comparison, in the order of choosing.
    std::vector<const Run*> chosen() const;
    bool isChosen(const Run& run) const;
    void setChosen(const Run& run, bool chosen);
    void clearChosen();

signals:
    void changed(ks::Selection::Change change);
    /// queryError() is now that of the last query.
    void queryChecked();
    /// As many runs are chosen as can be compared.
    void choiceRefused();

private:
    /// `then` is told whether the matches are others than before.
    void applyQuery(const std::function<void(bool)>& then);
    /// The nearest place in the history, in that direction, whose run is still there.
    std::optional<std::ptrdiff_t> neighbour(std::ptrdiff_t step) const;
    void moveTo(std::optional<std::ptrdiff_t> place);

    SnapshotPtr snapshot_;
    NotebookPtr notebook_;
    std::string query_;
    std::optional<QueryError> queryError_;
    std::shared_ptr<const Matches> matches_ = std::make_shared<const Matches>();
    LatestJob search_;
    const Run* run_ = nullptr;
    std::vector<Digest> history_;
    std::ptrdiff_t place_ = -1;
    std::vector<Digest> chosen_;
    RankBy rankBy_ = RankBy::Latency;
    bool currentOnly_ = true;
};

} // namespace ks
