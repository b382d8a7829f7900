#pragma once

#include "models/search/query.h"

#include <QObject>

namespace ks {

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
    };

    explicit Selection(QObject* parent = nullptr);

    const SnapshotPtr& snapshot() const { return snapshot_; }
    void setSnapshot(SnapshotPtr snapshot);

    const Matches& matches() const { return matches_; }
    bool filtered() const { return !query_.empty(); }
    bool matches(const Run& run) const { return matches_.runs[snapshot_->indexOf(run)]; }
    void setQuery(Query query);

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

    /// The runs chosen for comparison, in the order of choosing.
    std::vector<const Run*> chosen() const;
    bool isChosen(const Run& run) const;
    void setChosen(const Run& run, bool chosen);
    void clearChosen();

signals:
    void changed(ks::Selection::Change change);
    /// As many runs are chosen as can be compared.
    void choiceRefused();

private:
    /// The nearest place in the history, in that direction, whose run is still there.
    std::optional<std::ptrdiff_t> neighbour(std::ptrdiff_t step) const;
    void moveTo(std::optional<std::ptrdiff_t> place);

    SnapshotPtr snapshot_;
    Query query_;
    Matches matches_;
    const Run* run_ = nullptr;
    std::vector<Digest> history_;
    std::ptrdiff_t place_ = -1;
    std::vector<Digest> chosen_;
    RankBy rankBy_ = RankBy::Latency;
};

} // namespace ks
