#include "views/common/cell_delegate.h"

#include "views/common/theme.h"

#include <QAbstractItemView>
#include <QMouseEvent>
#include <QPainter>

namespace ks {
namespace {

constexpr int margin = 6;
constexpr int boxSize = 14;
constexpr int maxCellLines = 6;

QFont fontOf(const Cell& cell) {
    return cell.monospace ? Theme::monospaceFont()
                          : Theme::font(1, cell.strong ? QFont::Medium : QFont::Normal);
}

/// From the accent, through no colour, to that of what is bad. Text stays readable on all of them.
QColor colorOfHeat(double heat) {
    constexpr double neutral = 0.25;
    QColor color = heat < neutral ? Theme::colors().accent : Theme::colors().bad;
    color.setAlphaF(
        static_cast<float>(0.5 * (heat < neutral ? 1 - heat / neutral : (heat - neutral) / (1 - neutral))));
    return color;
}

/// The first column lines up with the headings of its pane.
int indentOf(const Cell& cell) {
    return cell.checked ? 2 * margin + boxSize + margin + 2 : margin;
}

/// Wraps at spaces, or anywhere if a word is too long.
int wrapFlags(const QFontMetrics& metrics, const QString& text, int width) {
    const bool wordsFit = metrics.boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).width() <= width;
    return wordsFit ? Qt::TextWordWrap : Qt::TextWrapAnywhere;
}

} // namespace

void paintRowGround(QPainter* painter, const QStyleOptionViewItem& option, bool hasKeyboard) {
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, Theme::colors().selection);
    }
    if (hasKeyboard) {
        painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                          Theme::colors().accent);
    }
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const Cell cell = model_.cell(index.row(), index.column());
    const auto* view = static_cast<const QAbstractItemView*>(option.widget);
    painter->save();
    painter->setClipRect(option.rect);
    if (cell.tone == Tone::Marked) {
        painter->fillRect(option.rect, Theme::colors().marked);
    }
    if (cell.heat) {
        painter->fillRect(option.rect.adjusted(0, 0, -1, -1), colorOfHeat(*cell.heat));
    }
    paintRowGround(painter, option,
                   option.rect.left() == 0 && view->hasFocus() && view->currentIndex().row() == index.row());
    if (cell.checked) {
        QStyleOption box;
        box.rect = QRect(option.rect.left() + 2 * margin, option.rect.center().y() - boxSize / 2 + 1, boxSize,
                         boxSize);
        box.state.setFlag(QStyle::State_On, *cell.checked);
        view->style()->drawPrimitive(QStyle::PE_IndicatorCheckBox, &box, painter);
    }
    painter->setFont(fontOf(cell));
    painter->setPen(Theme::colors().of(cell.tone));
    const auto metrics = painter->fontMetrics();
    const QRect area = option.rect.adjusted(indentOf(cell), 0, -margin, 0);
    const int side = model_.heading(index.column()).numeric ? Qt::AlignRight : Qt::AlignLeft;
    // Wrapping leaves the ends of lines empty, hence the spare line before the text is cut.
    const int lines = area.height() / metrics.lineSpacing();
    const int flags = lines > 1 ? wrapFlags(metrics, cell.text, area.width()) : Qt::TextSingleLine;
    const bool fits = lines > 1 && metrics.boundingRect(area, flags, cell.text).height() <= area.height();
    painter->drawText(
        area, side | Qt::AlignVCenter | flags,
        fits ? cell.text
             : metrics.elidedText(cell.text, option.textElideMode, area.width() * std::max(1, lines - 1)));
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Cell cell = model_.cell(index.row(), index.column());
    const QFontMetrics metrics(fontOf(cell));
    const int padding = indentOf(cell) + margin;
    int height = option.fontMetrics.height();
    if (const int width = option.rect.width() - padding;
        option.features.testFlag(QStyleOptionViewItem::WrapText) && width > 0) {
        const int wrapped =
            metrics.boundingRect(0, 0, width, 0, wrapFlags(metrics, cell.text, width), cell.text).height();
        height = std::clamp(wrapped, height, height * maxCellLines);
    }
    return {widthOf(cell), height + verticalPadding};
}

int CellDelegate::widthOf(const Cell& cell) {
    // Shaping text is slow, and no column is as wide as a long one. Its start is taken to be like the rest.
    constexpr qsizetype measured = 100;
    const qsizetype start = QFontMetrics(fontOf(cell)).horizontalAdvance(cell.text.left(measured));
    return static_cast<int>(start * std::clamp(cell.text.size(), measured, 4 * measured) / measured) +
           indentOf(cell) + margin + 2;
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                             const QModelIndex& index) {
    // No tooltip merely repeats what can be read.
    const bool addsNothing = index.isValid() && model_.cell(index.row(), index.column()).toolTip.isEmpty() &&
                             sizeHint(option, index).width() <= option.rect.width();
    return QStyledItemDelegate::helpEvent(event, view, option, addsNothing ? QModelIndex() : index);
}

bool CellDelegate::editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                               const QModelIndex& index) {
    const Cell cell = model_.cell(index.row(), index.column());
    const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
    if (!cell.checked || mouse == nullptr || mouse->button() != Qt::LeftButton ||
        mouse->position().x() > option.rect.left() + indentOf(cell)) {
        return false;
    }
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        model->setData(index, static_cast<int>(*cell.checked ? Qt::Unchecked : Qt::Checked),
                       Qt::CheckStateRole);
    }
    return true;
}

} // namespace ks
