#include "views/common/long_list.h"

#include <QEvent>
#include <QHeaderView>

namespace ks {

LongList::LongList(QAbstractItemModel* model, QAbstractItemDelegate* delegate) {
    setModel(model);
    setItemDelegate(delegate);
    setShowGrid(false);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    connect(model, &QAbstractItemModel::modelReset, this, &LongList::showFirstColumnAlone);
    showFirstColumnAlone();
    fitRows();
}

void LongList::showFirstColumnAlone() {
    for (int column = 1; column < model()->columnCount(); ++column) {
        hideColumn(column);
    }
}

void LongList::fitRows() {
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    verticalHeader()->setDefaultSectionSize(itemDelegate()->sizeHint(option, {}).height());
}

void LongList::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        fitRows();
    }
}

QModelIndex LongList::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
    // Without Ctrl, a table would stay in the row.
    modifiers.setFlag(Qt::ControlModifier, action == MoveHome || action == MoveEnd);
    return QTableView::moveCursor(action, modifiers);
}

} // namespace ks
