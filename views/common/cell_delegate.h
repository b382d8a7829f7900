#pragma once

#include "models/items/table_model.h"

#include <QStyledItemDelegate>

namespace ks {

/// Paints a TableModel's cells in the theme's tones.
class CellDelegate : public QStyledItemDelegate {
public:
    static constexpr int verticalPadding = 9;

    CellDelegate(const TableModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    /// That shows it on one line.
    static int widthOf(const Cell& cell);
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

private:
    const TableModel& model_;
};

/// The ground of a row, with a bar at the current one's edge while its view has the keyboard.
void paintRowGround(QPainter* painter, const QStyleOptionViewItem& option, bool hasKeyboard);

} // namespace ks
