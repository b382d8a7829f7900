#pragma once

#include "models/items/table_model.h"
#include "models/session/selection.h"

namespace ks {

/// The runs of the selected group. A tick chooses a run for comparison.
class RankingModel : public TableModel {
    Q_OBJECT
public:
    enum Column {
        Rank,
        Author,
        Implementation,
        Latency,
        Gap,
        Score,
        OtherRank,
        Status,
        Evidence,
        Observed,
        Digest,
        ColumnCount
    };

    explicit RankingModel(Selection& selection, QObject* parent = nullptr);

    const Run& runAt(int row) const { return *runs_.at(static_cast<std::size_t>(row)); }
    std::optional<int> rowOf(const Run* run) const { return rowIn(runs_, run); }
    /// The columns that would say nothing about this group.
    QList<int> idleColumns() const;

    Sheet sheet() const override;
    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    int rows() const override { return static_cast<int>(runs_.size()); }
    int columns() const override { return ColumnCount; }
    void setChecked(int row, bool checked) override { selection_.setChosen(runAt(row), checked); }
    void rebuild();
    Cell content(const Run& run, int column) const;

    Selection& selection_;
    std::vector<const Run*> runs_;
    RankBy basis_ = RankBy::Latency;
    int sortColumn_ = Rank;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

} // namespace ks
