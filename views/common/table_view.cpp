#include "views/common/table_view.h"

#include "views/common/cell_delegate.h"
#include "views/common/table_export.h"
#include "views/common/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace ks {
namespace {
constexpr int rowsMeasured = 50;
}

TableView::TableView(TableModel* model) : model_(model) {
    setModel(model);
    setItemDelegate(new CellDelegate(*model, this));
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(fontMetrics().height());
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + CellDelegate::verticalPadding);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(rowsMeasured);

    auto* copyAction = new QAction(tr("Copy with headings"), this);
    connect(copyAction, &QAction::triggered, this, &TableView::copy);
    addAction(copyAction);
    addAction(tr("Export the table…"), this, &TableView::exportRows);
    setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(model, &QAbstractItemModel::modelReset, this, &TableView::fitColumns);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this,
            [this](int column, int /*before*/, int width) {
                if (!adjusting_ && width > 0) {
                    chosenWidths_[column] = width;
                }
            });
}

void TableView::setEmptyText(const QString& text) {
    emptyText_ = text;
    viewport()->update();
}

void TableView::setFlexibleColumns(const QList<int>& columns) {
    flexible_ = columns;
    fitColumns();
}

void TableView::setIdleColumns(const QList<int>& columns) {
    if (std::exchange(idle_, columns) != columns) {
        fitColumns();
    }
}

void TableView::setSpareColumn(const QString& heading) {
    spareHeading_ = heading;
    fitColumns();
}

void TableView::makeConfigurable(const QList<int>& hiddenAtFirst) {
    hiddenAtFirst_ = hiddenAtFirst;
    horizontalHeader()->setSectionsMovable(true);
    horizontalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(horizontalHeader(), &QWidget::customContextMenuRequested, this, &TableView::showColumnMenu);
}

void TableView::wrapRows() {
    wraps_ = true;
    setWordWrap(true);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &TableView::fitWrappedRows,
            Qt::QueuedConnection);
}

void TableView::showRow(std::optional<int> row) {
    const QScopedValueRollback ours(adjusting_, true);
    if (!row) {
        selectionModel()->clear();
    } else if (currentIndex().row() != *row) {
        selectionModel()->setCurrentIndex(model_->index(*row, 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        scrollTo(currentIndex());
    }
}

QList<int> TableView::selectedRows() const {
    QList<int> rows;
    for (const auto& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            rows << row;
        }
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

QList<int> TableView::visibleColumns() const {
    QList<int> columns;
    for (int place = 0; place < model_->columnCount(); ++place) {
        const int column = horizontalHeader()->logicalIndex(place);
        if (column >= 0 && !hidden_.contains(column) && !idle_.contains(column)) {
            columns << column;
        }
    }
    return columns;
}

void TableView::copy() const {
    auto rows = selectedRows();
    for (int row = 0; !selectionModel()->hasSelection() && row < model_->rowCount(); ++row) {
        rows << row;
    }
    QApplication::clipboard()->setText(model_->copyText(rows, visibleColumns()));
}

void TableView::exportRows() {
    exportTable(this, *model_);
}

QMap<int, int> TableView::wantedWidths() const {
    QMap<int, int> widths;
    int inAll = 0;
    const int end = std::min(std::max(0, rowAt(0)) + rowsMeasured, model_->rowCount());
    for (const int column : visibleColumns()) {
        // Not the header's own hint, which keeps room for a sort arrow beside every heading.
        int width = fontMetrics().horizontalAdvance(model_->heading(column).text) + 22;
        for (int row = std::max(0, end - rowsMeasured); row < end; ++row) {
            width = std::max(width, CellDelegate::widthOf(model_->cell(row, column)));
        }
        inAll += widths[column] = width;
    }
    if (!spareHeading_.isEmpty() && viewport()->width() < inAll) {
        widths.removeIf(
            [&](const auto& entry) { return model_->heading(entry.key()).text == spareHeading_; });
    }
    return widths;
}

void TableView::fitColumns() {
    if (adjusting_) {
        return;
    }
    const QScopedValueRollback ours(adjusting_, true);
    const auto widths = wantedWidths();
    for (int column = 0; column < model_->columnCount(); ++column) {
        setColumnHidden(column, !widths.contains(column));
    }
    horizontalHeader()->setVisible(model_->rowCount() > 0);

    QMap<int, int> wanted; // By the columns that share.
    int wantedInAll = 0;
    int room = viewport()->width();
    for (const auto& [column, width] : widths.asKeyValueRange()) {
        if (!chosenWidths_.contains(column) && (flexible_.isEmpty() || flexible_.contains(column))) {
            wantedInAll += wanted[column] = flexible_.isEmpty() ? 1 : width;
        } else {
            setColumnWidth(column, chosenWidths_.value(column, width));
            room -= columnWidth(column);
        }
    }
    // Short of room, the widest give way first, and the widest of all keeps two shares. Room to spare is
    // shared in proportion.
    auto sharers = wanted.keys();
    std::ranges::stable_sort(sharers, {}, [&](int column) { return wanted[column]; });
    const int least = fontMetrics().averageCharWidth() * (flexible_.isEmpty() ? 13 : 10);
    for (auto left = static_cast<int>(sharers.size()); const int column : std::as_const(sharers)) {
        const int fair = room * wanted[column] / std::max(1, wantedInAll);
        const int even = std::min(wanted[column], room / (left-- + 1));
        setColumnWidth(column,
                       std::max({flexible_.isEmpty() ? least : std::min(least, wanted[column]), fair, even}));
        room -= columnWidth(column);
        wantedInAll -= wanted[column];
    }
    fitWrappedRows();
}

void TableView::fitWrappedRows() {
    if (!wraps_) {
        return;
    }
    QScrollBar* bar = verticalScrollBar();
    const bool atEnd = bar->value() > 0 && bar->value() == bar->maximum();
    const bool showsCurrent = visualRect(currentIndex()).intersects(viewport()->rect());
    const int length = verticalHeader()->length();
    for (int row = std::max(0, rowAt(0));
         row < model_->rowCount() && rowViewportPosition(row) < viewport()->height(); ++row) {
        resizeRowToContents(row);
    }
    // Rows that grew must not push out of view what the user went to.
    if (verticalHeader()->length() != length) {
        updateGeometries();
        if (atEnd) {
            bar->setValue(bar->maximum());
        } else if (showsCurrent && !visualRect(currentIndex()).intersects(viewport()->rect())) {
            scrollTo(currentIndex());
        }
    }
}

void TableView::showColumnMenu(const QPoint& position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int column = 1; column < model_->columnCount(); ++column) {
        const auto title = model_->heading(column).text;
        auto* action =
            menu->addAction(idle_.contains(column) ? tr("%1 (nothing to show here)").arg(title) : title);
        action->setCheckable(true);
        action->setChecked(!hidden_.contains(column));
        connect(action, &QAction::triggered, this, [this, column] {
            if (!hidden_.remove(column)) {
                hidden_.insert(column);
            }
            fitColumns();
        });
    }
    menu->popup(horizontalHeader()->mapToGlobal(position));
}

void TableView::saveColumns(QSettings& settings) const {
    for (int column = 0; column < model_->columnCount(); ++column) {
        const auto key = QString("layout/%1/column%2").arg(objectName()).arg(column);
        settings.setValue(key + "Hidden", hidden_.contains(column));
        settings.setValue(key + "Width", chosenWidths_.value(column));
        settings.setValue(key + "Place", horizontalHeader()->visualIndex(column));
    }
    settings.setValue("layout/" + objectName() + "/sortColumn", horizontalHeader()->sortIndicatorSection());
    settings.setValue("layout/" + objectName() + "/descending",
                      horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder);
}

void TableView::restoreColumns(const QSettings& settings) {
    hidden_.clear();
    chosenWidths_.clear();
    QMultiMap<int, int> byPlace;
    for (int column = 0; column < model_->columnCount(); ++column) {
        const auto key = QString("layout/%1/column%2").arg(objectName()).arg(column);
        if (settings.value(key + "Hidden", hiddenAtFirst_.contains(column)).toBool()) {
            hidden_.insert(column);
        }
        if (const int width = settings.value(key + "Width").toInt(); width > 0) {
            chosenWidths_[column] = width;
        }
        byPlace.insert(settings.value(key + "Place", column).toInt(), column);
    }
    int place = 0;
    for (const int column : std::as_const(byPlace)) {
        horizontalHeader()->moveSection(horizontalHeader()->visualIndex(column), place++);
    }
    if (isSortingEnabled()) {
        sortByColumn(settings.value("layout/" + objectName() + "/sortColumn").toInt(),
                     settings.value("layout/" + objectName() + "/descending").toBool() ? Qt::DescendingOrder
                                                                                       : Qt::AscendingOrder);
    }
    fitColumns();
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (!adjusting_ && current.isValid() && current.row() != previous.row()) {
        emit rowPicked(current.row());
    }
}

void TableView::focusInEvent(QFocusEvent* event) {
    // With no current row Qt would take the first, and so change the selection.
    const QScopedValueRollback ours(adjusting_, true);
    const bool hadRow = currentIndex().isValid();
    QTableView::focusInEvent(event);
    if (!hadRow) {
        selectionModel()->clearCurrentIndex();
    }
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End) {
        // Rows are the unit here, so these go to the first and last row, not column.
        QKeyEvent toRow(event->type(), event->key(), event->modifiers() | Qt::ControlModifier);
        QTableView::keyPressEvent(&toRow);
        if (!event->modifiers().testFlag(Qt::ShiftModifier)) {
            selectRow(currentIndex().row());
        }
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_->rowCount() == 0) {
        paintEmptyText(viewport(), emptyText_);
    }
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (adjusting_ && event->size().width() != event->oldSize().width()) {
        // The fitting itself has brought or removed a scroll bar.
        QMetaObject::invokeMethod(this, &TableView::fitColumns, Qt::QueuedConnection);
    }
    fitColumns();
}

} // namespace ks
