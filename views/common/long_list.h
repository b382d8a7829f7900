#pragma once

#include <QTableView>

namespace ks {

/// A list of rows of one height, which its delegate paints from the first column. It is a table underneath,
/// as QListView visits every row whenever they change.
class LongList : public QTableView {
    Q_OBJECT
public:
    LongList(QAbstractItemModel* model, QAbstractItemDelegate* delegate);

protected:
    void changeEvent(QEvent* event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;

private:
    void showFirstColumnAlone();
    void fitRows();
};

} // namespace ks
