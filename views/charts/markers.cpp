#include "views/charts/markers.h"

#include "views/common/theme.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace ks {
namespace {

/// Corners at two alternating distances from the centre, the first straight up.
QPolygonF radial(QPointF centre, int corners, double outer, double inner) {
    QPolygonF polygon;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        polygon << centre + QPointF(std::sin(angle), -std::cos(angle)) * (i % 2 == 0 ? outer : inner);
    }
    return polygon;
}

/// Hues that stay apart for most kinds of colour blindness, and on either theme.
QColor colorOfSeries(int series) {
    constexpr std::array<QRgb, 7> onLight{0x1B64CE, 0xD55E00, 0x00906A, 0xB8569A,
                                          0xB88A00, 0x2FA3D6, 0x444B55};
    constexpr std::array<QRgb, 7> onDark{0x6CAEFF, 0xFF9147, 0x43C99B, 0xE68FCB,
                                         0xE8CE4D, 0x8FE0F5, 0xC9CFD8};
    return (Theme::colors().base.lightness() > 128 ? onLight : onDark)
        .at(static_cast<std::size_t>(series) % onLight.size());
}

QPolygonF shapeOfSeries(QPointF at, int series) {
    const auto turned = [&](const QPolygonF& shape, double degrees) {
        return QTransform().rotate(degrees).map(shape).translated(at);
    };
    switch (series % 7) {
    case 0:
        return radial(at, 20, 3.8, 3.8);
    case 1:
        return turned(radial({}, 4, 4.8, 4.8), 45);
    case 2:
        return radial(at, 3, 5.2, 5.2);
    case 3:
        return radial(at, 4, 4.8, 4.8);
    case 4:
        return turned(radial({}, 3, 5.2, 5.2), 180);
    case 5:
        return radial(at, 8, 6, 2.2);
    default:
        return turned(radial({}, 8, 6, 2.2), 45);
    }
}

/// No published run has this hue.
QColor ownColor() {
    return Theme::colors().base.lightness() > 128 ? QColor(0xB5, 0x2A, 0x9B) : QColor(0xF0, 0x86, 0xDC);
}

QColor translucent(QColor color) {
    color.setAlphaF(0.55F);
    return color;
}

} // namespace

void paintMarker(QPainter& painter, QPointF at, Marker marker, int series) {
    const Colors& colors = Theme::colors();
    const auto use = [&](const QPen& pen, const QBrush& brush) {
        painter.setPen(pen);
        painter.setBrush(brush);
    };
    switch (marker) {
    case Marker::Other:
    case Marker::NoRecord:
        use(Qt::NoPen, translucent(colors.faint));
        painter.drawEllipse(at, 2.8, 2.8);
        break;
    case Marker::Fictional:
        use(Qt::NoPen, colors.faint);
        painter.drawPolygon(radial(at, 3, 4.5, 4.5));
        break;
    case Marker::OtherSetup:
        use(QPen(colors.muted, 1.5), colors.base);
        painter.drawEllipse(at, 4.2, 4.2);
        break;
    case Marker::Series:
        use(Qt::NoPen, colorOfSeries(series));
        painter.drawPolygon(shapeOfSeries(at, series));
        break;
    case Marker::Record:
        use(Qt::NoPen, colors.accent);
        painter.drawRect(QRectF(at - QPointF(3, 3), QSizeF(6, 6)));
        break;
    case Marker::Bound:
        use(QPen(colors.good, 2.2), Qt::NoBrush);
        painter.drawLine(at - QPointF(0, 5), at + QPointF(0, 5));
        break;
    case Marker::Published:
        use(QPen(colors.accent, 1.5), Qt::NoBrush);
        painter.drawEllipse(at, 6.5, 6.5);
        break;
    case Marker::Uncertain:
    case Marker::Changed:
        use(QPen(ownColor(), 1.5), marker == Marker::Changed ? ownColor() : colors.base);
        painter.drawEllipse(at, 3.8, 3.8);
        break;
    case Marker::OwnOther:
    case Marker::Own: {
        const double radius = marker == Marker::Own ? 6 : 5;
        use(QPen(ownColor(), 1.3), marker == Marker::Own ? ownColor() : colors.base);
        painter.drawPolygon(radial(at, 3, radius, radius));
        break;
    }
    case Marker::Member:
        use(Qt::NoPen, colors.accent);
        painter.drawEllipse(at, 4.2, 4.2);
        break;
    case Marker::ScoreLeader:
        use(QPen(colors.good, 1.8), colors.base);
        painter.drawPolygon(radial(at, 4, 8.5, 8.5));
        break;
    case Marker::LatencyLeader:
        use(Qt::NoPen, colors.gold);
        painter.drawPolygon(radial(at, 10, 7.5, 3.4));
        break;
    case Marker::Selected:
        use(QPen(colors.text, 1.5), Qt::NoBrush);
        painter.drawEllipse(at, 10.5, 10.5);
        break;
    }
}

QPen penOf(Guide guide) {
    const Colors& colors = Theme::colors();
    switch (guide) {
    case Guide::ParetoFront:
    case Guide::Record:
        return {colors.accent, 1.5};
    case Guide::OwnBest:
    case Guide::OwnTime:
        return {ownColor(), 1.5};
    case Guide::Leader:
    case Guide::LeaderLevel:
        return {colors.gold, 1, Qt::DashLine};
    case Guide::BaselineTime:
        return {colors.muted, 1.5, Qt::DotLine};
    case Guide::BoundTime:
        return {colors.good, 1.2, Qt::DashDotLine};
    case Guide::WhatIfScore:
    case Guide::WhatIfTime:
        return {ownColor(), 1.2, Qt::DashLine};
    default:
        return {colors.muted, 1, Qt::DashLine};
    }
}

QPen penOfSeries(int series) {
    return {colorOfSeries(series), 1.5};
}

QString nameOf(Marker marker) {
    return QStringList{QObject::tr("other groups"),
                       QObject::tr("other runs"),
                       QObject::tr("fictional"),
                       QObject::tr("other stack"),
                       QString(),
                       QObject::tr("bound"),
                       QObject::tr("best published"),
                       QObject::tr("may be noise"),
                       QObject::tr("beyond noise"),
                       QObject::tr("this group"),
                       QObject::tr("took the record"),
                       QObject::tr("your other trials"),
                       QObject::tr("#1 by score"),
                       QObject::tr("#1 by latency"),
                       QObject::tr("your trial"),
                       QObject::tr("selected")}
        .at(static_cast<int>(marker));
}

QString nameOf(Guide guide) {
    return QStringList{QObject::tr("Pareto front"),     QObject::tr("the record"),
                       QObject::tr("your best so far"), QObject::tr("baseline"),
                       QObject::tr("#1 by latency"),    QObject::tr("what-if score"),
                       QObject::tr("level of #1"),      QObject::tr("baseline's time"),
                       QObject::tr("bound's time"),     QObject::tr("your trial's latency"),
                       QObject::tr("what-if latency"),  QObject::tr("no change")}
        .at(static_cast<int>(guide));
}

} // namespace ks
