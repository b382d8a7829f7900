#pragma once

#include "models/items/table_model.h"
#include "models/reports/sheets/sheet.h"
#include "models/session/latest_job.h"

namespace ks {

/// Any sheet as a table that sorts. Digests are left out: in the window a click leads to a row's run.
class SheetModel : public TableModel {
    Q_OBJECT
public:
    using TableModel::TableModel;

    /// `owner` keeps alive what the sheet points into. The sorted column stays so if the sheet has it.
    void setSheet(Sheet sheet, std::shared_ptr<const void> owner);
    const Sheet& shownSheet() const { return sheet_; }
    const std::shared_ptr<const void>& owner() const { return owner_; }
    std::size_t itemAt(int row) const { return sheet_.items.at(static_cast<std::size_t>(row)); }
    const SheetColumn& columnAt(int column) const { return *shown_.at(static_cast<std::size_t>(column)); }
    /// -1 while the rows are in the sheet's own order.
    int sortedColumn() const;

    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;
    Sheet sheet() const override { return sheet_; }
    void sort(int column, Qt::SortOrder order) override;

signals:
    /// The rows have taken the order of the sorted column.
    void sorted();

private:
    int rows() const override { return static_cast<int>(sheet_.items.size()); }
    int columns() const override { return static_cast<int>(shown_.size()); }
    void applyOrder();

    Sheet sheet_;
    std::shared_ptr<const void> owner_;
    std::vector<const SheetColumn*> shown_;
    std::string sortedHeading_;
    Qt::SortOrder order_ = Qt::AscendingOrder;
    LatestJob sorting_;
};

} // namespace ks
