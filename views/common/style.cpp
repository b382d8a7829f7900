#include "views/common/style.h"

#include "views/common/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace ks {

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const {
    if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        return;
    }
    const Colors& colors = Theme::colors();
    const bool checked = option->state.testFlag(State_On);
    const QRectF box = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
    const auto at = [&](double x, double y) {
        return box.topLeft() + QPointF(x * box.width(), y * box.height());
    };
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(checked ? colors.accent : colors.faint);
    painter->setBrush(checked ? colors.accent : colors.base);
    painter->drawRoundedRect(box, 3, 3);
    if (checked) {
        painter->setPen(QPen(colors.base, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->drawPolyline(QPolygonF({at(0.25, 0.52), at(0.43, 0.7), at(0.75, 0.3)}));
    }
    painter->restore();
}

QIcon Style::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const {
    // Looking for these among the desktop's icons would also slow the start.
    const char* own =
        icon == SP_LineEditClearButton || icon == SP_DockWidgetCloseButton || icon == SP_TitleBarCloseButton
            ? "close"
        : icon == SP_ToolBarHorizontalExtensionButton ? "forward"
                                                      : nullptr;
    return own != nullptr ? Theme::icon(own) : QProxyStyle::standardIcon(icon, option, widget);
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                     QStyleHintReturn* data) const {
    // Etched text is unreadable on a dark palette, and a single click selects.
    if (hint == SH_EtchDisabledText || hint == SH_ItemView_ActivateItemOnSingleClick) {
        return 0;
    }
    return QProxyStyle::styleHint(hint, option, widget, data);
}

} // namespace ks
