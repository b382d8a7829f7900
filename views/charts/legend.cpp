#include "views/charts/legend.h"

#include "views/charts/markers.h"
#include "views/common/theme.h"

#include <QPainter>

namespace ks {
namespace {

constexpr int symbolWidth = 20;

QString textOf(const Legend::Entry& entry) {
    return entry.name.size() > 40 ? entry.name.left(19) + "…" + entry.name.right(20) : entry.name;
}

} // namespace

Legend::Legend() {
    setFont(Theme::font(0.9));
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void Legend::setEntries(std::vector<Entry> entries) {
    if (entries == entries_) {
        return;
    }
    entries_ = std::move(entries);
    updateGeometry();
    update();
}

std::vector<QRect> Legend::places(int width) const {
    std::vector<QRect> rects;
    QRect rect(0, 0, 0, fontMetrics().height() + 5);
    for (const auto& entry : entries_) {
        rect.setWidth(symbolWidth + fontMetrics().horizontalAdvance(textOf(entry)));
        if (rect.left() > 0 && rect.right() > width) {
            rect.moveTo(0, rect.bottom() + 1);
        }
        rects.push_back(rect);
        rect.moveLeft(rect.right() + 10);
    }
    return rects;
}

int Legend::heightForWidth(int width) const {
    return entries_.empty() ? 0 : places(width).back().bottom() + 1;
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintOn(painter, width());
}

void Legend::paintOn(QPainter& painter, int width) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font());
    const auto rects = places(width);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        painter.setPen(Theme::colors().muted);
        painter.drawText(rects[i].adjusted(symbolWidth, 0, 4, 0), Qt::AlignVCenter | Qt::TextDontClip,
                         textOf(entries_[i]));
        painter.save();
        painter.translate(rects[i].left() + 8, QRectF(rects[i]).center().y());
        if (const auto& stroke = entries_[i].stroke) {
            painter.setPen(stroke->pen());
            painter.drawLine(-8, 0, 8, 0);
        }
        if (const auto& marker = entries_[i].marker) {
            const double scale = entries_[i].stroke ? 1 : marker->radius > 10 ? 0.6 : 0.8;
            painter.scale(scale, scale);
            paintMarker(painter, {}, *marker);
        }
        painter.restore();
    }
}

} // namespace ks
