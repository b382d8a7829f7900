#pragma once

#include "views/common/theme.h"

#include <QPainter>
#include <QStyleOptionViewItem>

namespace ks {

/// Paints one row of a list as lines of text. What is written first on a line has the first claim to room.
class ListRow {
public:
    ListRow(QPainter& painter, const QStyleOptionViewItem& option);
    ListRow(const ListRow&) = delete;
    ListRow& operator=(const ListRow&) = delete;
    ~ListRow() { painter_.restore(); }

    static QSize sizeOf(const QStyleOptionViewItem& option, int lines);

    /// What stands on the right comes before what stands on the left.
    void write(const QString& words, Qt::Alignment side, const QFont& font, const QColor& color);
    /// On the left, the first of these wordings that fits. Failing that, the last loses its middle.
    void writeFirstFitting(const QStringList& wordings, const QFont& font, const QColor& color);
    void nextLine() { rest_ = line_ = line_.translated(0, line_.height()); }

private:
    QPainter& painter_;
    QRect line_;
    QRect rest_;
};

} // namespace ks
