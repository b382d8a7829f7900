#include "views/common/list_row.h"

#include "views/common/cell_delegate.h"

namespace ks {

ListRow::ListRow(QPainter& painter, const QStyleOptionViewItem& option)
    : painter_(painter), line_(option.rect.left() + 12, option.rect.top() + 6, option.rect.width() - 20,
                               option.fontMetrics.height() + 1),
      rest_(line_) {
    painter.save();
    paintRowGround(&painter, option, option.state.testFlag(QStyle::State_HasFocus));
    painter.fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), Theme::colors().hover);
}

QSize ListRow::sizeOf(const QStyleOptionViewItem& option, int lines) {
    return {120, lines * (option.fontMetrics.height() + 1) + 12};
}

void ListRow::write(const QString& words, Qt::Alignment side, const QFont& font, const QColor& color) {
    painter_.setFont(font);
    painter_.setPen(color);
    const auto fitted = painter_.fontMetrics().elidedText(words, Qt::ElideRight, rest_.width());
    painter_.drawText(rest_, static_cast<int>((side | Qt::AlignVCenter).toInt()), fitted);
    rest_.setWidth(rest_.width() -
                   (fitted.isEmpty() ? 0 : painter_.fontMetrics().horizontalAdvance(fitted) + 8));
}

void ListRow::writeFirstFitting(const QStringList& wordings, const QFont& font, const QColor& color) {
    const QFontMetrics metrics(font, painter_.device());
    const auto fitting = std::ranges::find_if(
        wordings, [&](const QString& words) { return metrics.horizontalAdvance(words) < rest_.width(); });
    write(fitting != wordings.end() ? *fitting
                                    : metrics.elidedText(wordings.back(), Qt::ElideMiddle, rest_.width() - 1),
          Qt::AlignLeft, font, color);
}

} // namespace ks
