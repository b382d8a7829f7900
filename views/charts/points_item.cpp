#include "views/charts/points_item.h"

#include "views/charts/clipping.h"
#include "views/charts/dot_layer.h"
#include "views/charts/markers.h"
#include "views/common/theme.h"

#include <QPaintEngine>
#include <QPainter>

#include <algorithm>

namespace ks {
namespace {

constexpr double reach = 11;
constexpr std::size_t maxCaptions = 40;

QRectF around(QPointF centre, double radius) {
    return {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

/// Within one emphasis, large markers lie below, where they hide nothing. The rest keep the order of adding.
auto layerOf(const Series& series) {
    return std::pair(series.emphasis, -std::max(series.marker.radius, 6.0));
}

/// It stops short of the marker that it points at. One that this would hide is left out.
void paintArrow(QPainter& painter, QLineF line) {
    constexpr double markerRadius = 6;
    constexpr double headLength = 6;
    if (line.length() <= markerRadius + 1) {
        return;
    }
    line.setLength(line.length() - markerRadius);
    painter.drawLine(line);
    for (const double turn : {-155.0, 155.0}) {
        painter.drawLine(QLineF::fromPolar(headLength, line.angle() + turn).translated(line.p2()));
    }
}

QImage backgroundDot(double pixelRatio) {
    const int side = qCeil(6 * pixelRatio);
    QImage dot(side, side, QImage::Format_ARGB32_Premultiplied);
    dot.setDevicePixelRatio(pixelRatio);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarker(painter, QPointF(side, side) / pixelRatio / 2, faintDot);
    return dot;
}

} // namespace

void PointsItem::setPoints(std::vector<PlotPoint> points, std::vector<Series> series) {
    points_ = std::move(points);
    series_ = std::move(series);
    const auto rest =
        std::ranges::partition(points_, [&](const PlotPoint& point) { return isBackdrop(point); });
    std::ranges::stable_sort(rest, {}, [&](const PlotPoint& point) { return layerOf(seriesOf(point)); });
    background_ = {};
    grid_.reset();
    setSelected(selected_);
}

void PointsItem::setSelected(const PointKey& key) {
    selected_ = key;
    selectedPoint_ = find(selected_);
    update();
}

void PointsItem::setMapping(const QRectF& view, const QRectF& area) {
    prepareGeometryChange();
    view_ = view;
    area_ = area;
    background_ = {};
    grid_.reset();
    update();
}

QPointF PointsItem::toPixels(QPointF value) const {
    return {area_.left() + (value.x() - view_.x()) / view_.width() * area_.width(),
            area_.bottom() - (value.y() - view_.y()) / view_.height() * area_.height()};
}

QPointF PointsItem::toValue(QPointF pixels) const {
    return {view_.x() + (pixels.x() - area_.left()) / area_.width() * view_.width(),
            view_.y() + (area_.bottom() - pixels.y()) / area_.height() * view_.height()};
}

const PlotPoint* PointsItem::pointNear(QPointF pixels) const {
    if (!grid_) {
        grid_.emplace(area_, reach);
        for (std::uint32_t number = 0; number < points_.size(); ++number) {
            if (const QPointF at = toPixels(points_[number].at); area_.contains(at)) {
                grid_->add(at, number);
            }
        }
    }
    const PlotPoint* nearest = nullptr;
    double least = reach;
    for (const auto number : grid_->around(pixels)) {
        const PlotPoint& point = points_[number];
        const QPointF at = toPixels(point.at);
        // The background yields to the larger markers that cover it.
        const double distance = QLineF(at, pixels).length() + (isBackdrop(point) ? 3 : 0);
        if (distance <= least) {
            least = distance;
            nearest = &point;
        }
    }
    return nearest;
}

const PlotPoint* PointsItem::find(const PointKey& key) const {
    const auto found = key == PointKey()
                           ? points_.rend()
                           : std::ranges::find(points_.rbegin(), points_.rend(), key, &PlotPoint::key);
    return found != points_.rend() ? &*found : nullptr;
}

std::vector<Series> PointsItem::seriesFromTop() const {
    auto sorted = series_;
    std::ranges::stable_sort(sorted, std::greater(), layerOf);
    return sorted;
}

void PointsItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    painter->save();
    painter->setClipRect(area_);
    // SVG and PDF get shapes.
    const bool isRaster = painter->paintEngine()->type() == QPaintEngine::Raster;
    if (isRaster) {
        paintBackground(*painter);
    }
    for (qsizetype i = 0; i + 1 < bars_.places.size(); i += 2) {
        for (const auto& piece : piecesWithin(bars_.places.mid(i, 2), view_)) {
            painter->setPen(bars_.style.stroke.pen());
            const QLineF line(toPixels(piece.front()), toPixels(piece.back()));
            bars_.course == PlotLine::Arrows ? paintArrow(*painter, line) : painter->drawLine(line);
        }
    }
    for (const auto& point : isRaster ? foreground() : points_) {
        if (const double half = seriesOf(point).barThickness / 2; half > 0) {
            QColor tint = seriesOf(point).marker.ink.color();
            tint.setAlphaF(seriesOf(point).barOpacity);
            painter->fillRect(
                QRectF(toPixels({0, point.at.y() + half}), toPixels(point.at - QPointF(0, half))), tint);
        }
        if (const QPointF at = toPixels(point.at); area_.contains(at)) {
            paintMarker(*painter, at, seriesOf(point).marker);
        }
    }
    if (const auto* point = selectedPoint()) {
        paintMarker(*painter, toPixels(point->at), selectionRing);
    }
    paintCaptions(*painter);
    painter->restore();
}

std::span<const PlotPoint> PointsItem::foreground() const {
    return {std::ranges::partition_point(points_, [&](const PlotPoint& point) { return isBackdrop(point); }),
            points_.end()};
}

void PointsItem::paintBackground(QPainter& painter) {
    const double ratio = painter.device()->devicePixelRatioF();
    const QPoint corner = area_.topLeft().toPoint();
    if (background_.isNull() || background_.devicePixelRatio() != ratio) {
        DotLayer layer(backgroundDot(ratio), area_.size());
        for (const auto& point : std::span(points_).first(points_.size() - foreground().size())) {
            if (const QPointF at = toPixels(point.at); area_.contains(at)) {
                layer.add(at - corner);
            }
        }
        background_ = layer.image(Theme::colors().faint);
    }
    painter.drawImage(corner, background_);
}

void PointsItem::paintCaptions(QPainter& painter) const {
    const auto points = foreground();
    const auto isSelected = [&](const PlotPoint& point) {
        return selectedPoint_ != nullptr && point.key == selected_;
    };
    std::vector<const PlotPoint*> captioned;
    for (auto point = points.rbegin(); point != points.rend(); ++point) {
        if (!point->caption.isEmpty() && area_.contains(toPixels(point->at))) {
            captioned.push_back(&*point);
        }
    }
    // In a crowd, only the selection and the strong points are captioned.
    if (captioned.size() > maxCaptions) {
        std::erase_if(captioned, [&](const PlotPoint* point) {
            return !isSelected(*point) && seriesOf(*point).emphasis != Emphasis::Strong;
        });
    }
    if (captioned.empty()) {
        return;
    }
    std::ranges::stable_partition(captioned, [&](const PlotPoint* point) { return isSelected(*point); });
    std::vector<QRectF> taken;
    taken.reserve(points.size() + captioned.size());
    for (const auto& point : points) {
        taken.push_back(around(toPixels(point.at), isSelected(point) ? reach - 1 : 5));
    }

    painter.setFont(Theme::font(0.9));
    const auto metrics = painter.fontMetrics();
    for (const auto* point : captioned) {
        const auto text = metrics.elidedText(point->caption, Qt::ElideMiddle, 170);
        const QSizeF size(metrics.horizontalAdvance(text) + 2, metrics.height());
        const double gap = reach + 3;
        std::array offsets{QPointF(gap, -size.height() / 2), QPointF(-gap - size.width(), -size.height() / 2),
                           QPointF(-size.width() / 2, -reach - size.height()),
                           QPointF(-size.width() / 2, reach)};
        if (seriesOf(*point).captionsBelow) {
            offsets = {QPointF(-size.width() - 6, 6), offsets[3], offsets[1], offsets[2]};
        }
        for (const QPointF offset : offsets) {
            QRectF place(toPixels(point->at) + offset, size);
            // Above or below its point, a caption may slide to stay in view.
            if (std::abs(offset.y() + size.height() / 2) > 1) {
                place.moveLeft(
                    std::max(area_.left() + 2, std::min(place.left(), area_.right() - size.width() - 2)));
            }
            if (area_.contains(place) &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); })) {
                // Lines pass behind it.
                painter.fillRect(place, Theme::colors().base);
                painter.setPen(seriesOf(*point).emphasis == Emphasis::Muted ? Theme::colors().muted
                                                                            : Theme::colors().text);
                painter.drawText(place, Qt::AlignCenter, text);
                taken.push_back(place);
                break;
            }
        }
    }
}

} // namespace ks
