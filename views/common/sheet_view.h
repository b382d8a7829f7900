#pragma once

#include "models/items/sheet_model.h"
#include "views/common/table_view.h"

namespace ks {

class Selection;

/// Shows a sheet. Where its rows are about runs, picking one selects its run, and the selected run's row is
/// marked.
class SheetView : public TableView {
    Q_OBJECT
public:
    explicit SheetView(Selection& selection);

    /// The sheet may point into the selection's snapshot, which is kept alive for it.
    void setSheet(Sheet sheet);
    const Sheet& sheet() const { return model_->shownSheet(); }
    std::optional<std::size_t> currentItem() const;
    void showItem(std::optional<std::size_t> item);

signals:
    /// The user moved to a row.
    void itemPicked(std::size_t item);

private:
    SheetView(Selection& selection, SheetModel* model);
    void sortByClick(int column);
    void showSelectedRun();

    Selection& selection_;
    SheetModel* model_;
    std::optional<std::size_t> beforeReset_; ///< The current item, which a sort keeps.
};

} // namespace ks
