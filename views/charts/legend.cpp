#include "views/charts/legend.h"

#include "views/charts/markers.h"
#include "views/common/theme.h"

#include <QPainter>

namespace ks {
namespace {

constexpr int symbolWidth = 20;

QString textOf(const Legend::Entry& entry) {
    if (const auto* line = std::get_if<Legend::Line>(&entry)) {
        return line->name.size() > 40 ? line->name.left(19) + "…" + line->name.right(20) : line->name;
    }
    return std::holds_alternative<Marker>(entry) ? nameOf(std::get<Marker>(entry))
                                                 : nameOf(std::get<Guide>(entry));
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
        if (const auto* marker = std::get_if<Marker>(&entries_[i])) {
            const double scale = *marker == Marker::Selected ? 0.6 : 0.8;
            painter.scale(scale, scale);
            paintMarker(painter, {}, *marker);
        } else if (const auto* line = std::get_if<Line>(&entries_[i])) {
            painter.setPen(penOfSeries(line->series));
            painter.drawLine(-8, 0, 8, 0);
            paintMarker(painter, {}, Marker::Series, line->series);
        } else {
            painter.setPen(penOf(std::get<Guide>(entries_[i])));
            painter.drawLine(-8, 0, 8, 0);
        }
        painter.restore();
    }
}

} // namespace ks
