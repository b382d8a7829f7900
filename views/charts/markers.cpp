#include "views/charts/markers.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace ks {

QColor Ink::colorIn(const Colors& colors) const {
    QColor found =
        themed != nullptr ? colors.*themed : QColor(colors.base.lightness() > 128 ? onLight : onDark);
    found.setAlphaF(opacity);
    return found;
}

Marker numberedMarker(std::size_t number) {
    // Hues that stay apart for most kinds of colour blindness.
    constexpr auto markers = std::to_array<Marker>({
        {shapes::circle, 3.8, {nullptr, 0x1B64CE, 0x6CAEFF}},
        {shapes::square, 4.8, {nullptr, 0xD55E00, 0xFF9147}},
        {shapes::triangle, 5.2, {nullptr, 0x00906A, 0x43C99B}},
        {shapes::diamond, 4.8, {nullptr, 0xB8569A, 0xE68FCB}},
        {{3, 1, 180}, 5.2, {nullptr, 0xB88A00, 0xE8CE4D}},
        {{8, 0.37}, 6, {nullptr, 0x2FA3D6, 0x8FE0F5}},
        {{8, 0.37, 45}, 6, {nullptr, 0x444B55, 0xC9CFD8}},
        {shapes::star, 6, {nullptr, 0x7A4A21, 0xD2A679}},
    });
    return markers.at(number % markers.size());
}

Stroke numberedStroke(std::size_t number) {
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine,
                                Qt::DashDotDotLine};
    return {numberedMarker(number).ink, 1.5, styles.at(number % styles.size())};
}

QPolygonF cornersOf(const Marker& marker, QPointF at) {
    const Shape& shape = marker.shape;
    QPolygonF polygon;
    for (int i = 0; i < shape.corners; ++i) {
        const double angle =
            2 * std::numbers::pi * (shape.degrees / 360 + static_cast<double>(i) / shape.corners);
        polygon << at + QPointF(std::sin(angle), -std::cos(angle)) * marker.radius *
                            (i % 2 == 0 ? 1 : shape.innerShare);
    }
    return polygon;
}

void paintMarker(QPainter& painter, QPointF at, const Marker& marker) {
    const QColor color = marker.ink.color();
    painter.setPen(marker.outline > 0 ? QPen(color, marker.outline) : Qt::NoPen);
    painter.setBrush(marker.fill == Marker::Solid    ? color
                     : marker.fill == Marker::Hollow ? Theme::colors().base
                                                     : QBrush());
    if (marker.shape.corners == 0) {
        painter.drawEllipse(at, marker.radius, marker.radius);
        return;
    }
    painter.drawPolygon(cornersOf(marker, at));
}

} // namespace ks
