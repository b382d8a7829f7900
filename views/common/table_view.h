#pragma once

#include "models/items/table_model.h"

#include <QMap>
#include <QSet>
#include <QSettings>
#include <QTableView>

namespace ks {

/// A table of whole rows. Its columns fit their contents until the user sizes them, and it copies with
/// headings.
class TableView : public QTableView {
    Q_OBJECT
public:
    explicit TableView(TableModel* model);

    void setEmptyText(const QString& text);
    /// These share whatever width the others leave; all do, if none is named.
    void setFlexibleColumns(const QList<int>& columns);
    /// Hidden for now, whatever the user has chosen.
    void setIdleColumns(const QList<int>& columns);
    /// The column with this heading gives way where the others would be cut short.
    void setSpareColumn(const QString& heading);
    /// Lets the user move and hide columns.
    void makeConfigurable(const QList<int>& hiddenAtFirst);
    /// Rows grow to show long texts.
    void wrapRows();

    /// Makes a row current, unless it is already. With none, clears the selection.
    void showRow(std::optional<int> row);
    QList<int> selectedRows() const;
    /// The selected rows; all of them, if none is.
    void copy() const;
    /// Asks for a file, and writes all the rows to it.
    void exportRows();

    void saveColumns(QSettings& settings) const;
    /// Defaults stand in for what the settings lack.
    void restoreColumns(const QSettings& settings);

signals:
    /// The user moved to a row.
    void rowPicked(int row);

protected:
    /// For when the columns are others than the user sized.
    void forgetWidths() { chosenWidths_.clear(); }

    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QList<int> visibleColumns() const;
    /// The width that shows all of it, for each column that there is room for.
    QMap<int, int> wantedWidths() const;
    void fitColumns();
    /// Only those in view, as laying out the text of thousands would take seconds.
    void fitWrappedRows();
    void showColumnMenu(const QPoint& position);

    TableModel* model_;
    QString emptyText_;
    QString spareHeading_;
    QList<int> flexible_;
    QList<int> idle_;
    QList<int> hiddenAtFirst_;
    QSet<int> hidden_;
    QMap<int, int> chosenWidths_;
    bool wraps_ = false;
    bool adjusting_ = false; ///< The change is ours, not the user's.
};

} // namespace ks
