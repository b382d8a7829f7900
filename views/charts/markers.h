#pragma once

#include "views/common/theme.h"

#include <QPen>
#include <QPolygonF>

class QPainter;

// How points and lines look. Each is plain data, so a new look needs no new code.
namespace ks {

/// One of the theme's colours, or else a colour for each theme.
struct Ink {
    QColor Colors::*themed = nullptr;
    QRgb onLight = 0;
    QRgb onDark = 0;
    float opacity = 1;

    QColor color() const { return colorIn(Theme::colors()); }
    QColor colorIn(const Colors& colors) const;
    friend bool operator==(const Ink&, const Ink&) = default;
};

/// A polygon around its point, with the first corner straight up. With no corners it is a circle, and with
/// two a bar.
struct Shape {
    int corners = 0;
    double innerShare = 1; ///< Of the radius, for every second corner.
    double degrees = 0;

    friend bool operator==(const Shape&, const Shape&) = default;
};

namespace shapes {
inline constexpr Shape circle{};
inline constexpr Shape bar{2};
inline constexpr Shape triangle{3};
inline constexpr Shape diamond{4};
inline constexpr Shape square{4, 1, 45};
inline constexpr Shape star{10, 0.45};
} // namespace shapes

struct Marker {
    enum Fill : std::uint8_t {
        Solid,
        Hollow, ///< It covers what lies behind it.
        Open,
    };

    Shape shape;
    double radius = 4;
    Ink ink;
    Fill fill = Solid;
    double outline = 0; ///< In pixels.

    friend bool operator==(const Marker&, const Marker&) = default;
};

struct Stroke {
    Ink ink;
    double width = 1.5;
    Qt::PenStyle style = Qt::SolidLine;

    QPen pen() const { return {ink.color(), width, style}; }
    friend bool operator==(const Stroke&, const Stroke&) = default;
};

/// The one look of a backdrop.
inline constexpr Marker faintDot{shapes::circle, 2.8, {.themed = &Colors::faint, .opacity = 0.55F}};
inline constexpr Marker selectionRing{shapes::circle, 10.5, {&Colors::text}, Marker::Open, 1.5};

/// For the nth of several like series. Each of eight has its own shape, so colour is never the only signal.
Marker numberedMarker(std::size_t number);

/// The line that goes with it. Each has its own dashes, so that lines stay apart in grey.
Stroke numberedStroke(std::size_t number);

/// Empty for a circle.
QPolygonF cornersOf(const Marker& marker, QPointF at);

void paintMarker(QPainter& painter, QPointF at, const Marker& marker);

} // namespace ks
