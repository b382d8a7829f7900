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

QColor translucent(QColor color) {
    color.setAlphaF(0.55F);
    return color;
}

} // namespace

void paintMarker(QPainter& painter, QPointF at, Marker marker) {
    const Colors& colors = Theme::colors();
    const auto use = [&](const QPen& pen, const QBrush& brush) {
        painter.setPen(pen);
        painter.setBrush(brush);
    };
    switch (marker) {
    case Marker::Other:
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
    return guide == Guide::ParetoFront
               ? QPen(colors.accent, 1.5)
               : QPen(guide == Guide::Leader ? colors.gold : colors.muted, 1, Qt::DashLine);
}

QString nameOf(Marker marker) {
    return QStringList{QObject::tr("other groups"), QObject::tr("fictional"),   QObject::tr("other stack"),
                       QObject::tr("this group"),   QObject::tr("#1 by score"), QObject::tr("#1 by latency"),
                       QObject::tr("selected")}
        .at(static_cast<int>(marker));
}

QString nameOf(Guide guide) {
    return QStringList{QObject::tr("Pareto front"), QObject::tr("baseline"), QObject::tr("level of #1")}.at(
        static_cast<int>(guide));
}

} // namespace ks
