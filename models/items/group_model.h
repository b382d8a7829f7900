#pragma once

#include "models/items/table_model.h"
#include "models/session/selection.h"

namespace ks {

enum class GroupOrder { Featured, Name, MostRuns, Fastest, BestScore, Newest };

/// The groups that the filter selects. It keeps its own row order, which is far quicker than a proxy.
class GroupModel : public TableModel {
    Q_OBJECT
public:
    enum Column { Title, Operation, Workload, Setup, Runs, Best, Score, Key, ColumnCount };

    explicit GroupModel(const Selection& selection, QObject* parent = nullptr);

    GroupOrder order() const { return order_; }
    void setOrder(GroupOrder order);
    /// Whether the rows have yet to follow the search or the order.
    bool outdated() const { return selection_.searching() || sorting_.pending(); }
    const Group& groupAt(int row) const { return *groups_.at(static_cast<std::size_t>(row)); }
    std::optional<int> rowOf(const Group* group) const { return rowIn(groups_, group); }

    Sheet sheet() const override;
    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;

private:
    int rows() const override { return static_cast<int>(groups_.size()); }
    int columns() const override { return ColumnCount; }
    void rebuild();
    void setRows(std::vector<const Group*> groups);

    const Selection& selection_;
    GroupOrder order_ = GroupOrder::Featured;
    std::vector<const Group*> groups_;
    LatestJob sorting_;
};

} // namespace ks
