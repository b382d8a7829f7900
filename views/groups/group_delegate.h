#pragma once

#include "models/items/group_model.h"

#include <QStyledItemDelegate>

namespace ks {

/// Paints a group as a card: its title, what tells it from its siblings, and its best figures.
class GroupDelegate : public QStyledItemDelegate {
public:
    GroupDelegate(const GroupModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const GroupModel& model_;
};

} // namespace ks
