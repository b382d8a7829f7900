#pragma once

#include <QList>
#include <QRectF>

namespace ks {

/// The pieces of a path that lie within `area`. Qt's SVG writer ignores clipping, so lines are cut
/// beforehand.
QList<QList<QPointF>> piecesWithin(const QList<QPointF>& path, const QRectF& area);

} // namespace ks
