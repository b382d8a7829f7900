#include "views/charts/points_item.h"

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

bool isBackground(const PlotPoint& point) {
    return point.marker <= Marker::NoRecord;
}

QImage backgroundDot(double pixelRatio) {
    const int side = qCeil(6 * pixelRatio);
    QImage dot(side, side, QImage::Format_ARGB32_Premultiplied);
    dot.setDevicePixelRatio(pixelRatio);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarker(painter, QPointF(side, side) / pixelRatio / 2, Marker::Other);
    return dot;
}

} // namespace

void PointsItem::setPoints(std::vector<PlotPoint> points) {
    points_ = std::move(points);
    std::ranges::stable_sort(std::ranges::partition(points_, isBackground), {}, &PlotPoint::marker);
    background_ = {};
    grid_.reset();
    setSelected(selected_);
}

void PointsItem::setSelected(std::optional<Digest> run) {
    selected_ = run;
    selectedPoint_ = find(run);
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
        const double distance = QLineF(at, pixels).length() + (isBackground(point) ? 3 : 0);
        if (distance <= least) {
            least = distance;
            nearest = &point;
        }
    }
    return nearest;
}

const PlotPoint* PointsItem::find(const std::optional<Digest>& run) const {
    const auto found =
        std::ranges::find_if(points_, [&](const PlotPoint& point) { return point.run == run; });
    return found != points_.end() ? &*found : nullptr;
}

void PointsItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    painter->save();
    painter->setClipRect(area_);
    // SVG and PDF get shapes.
    const bool isRaster = painter->paintEngine()->type() == QPaintEngine::Raster;
    if (isRaster) {
        paintBackground(*painter);
    }
    for (const auto& point : isRaster ? foreground() : points_) {
        if (const QPointF at = toPixels(point.at); area_.contains(at)) {
            paintMarker(*painter, at, point.marker, point.series);
        }
    }
    if (const auto* point = selectedPoint()) {
        paintMarker(*painter, toPixels(point->at), Marker::Selected);
    }
    paintCaptions(*painter);
    painter->restore();
}

std::span<const PlotPoint> PointsItem::foreground() const {
    return {std::ranges::partition_point(points_, isBackground), points_.end()};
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
    std::vector<const PlotPoint*> captioned;
    for (auto point = points.rbegin(); point != points.rend(); ++point) {
        if (!point->caption.isEmpty() && area_.contains(toPixels(point->at))) {
            captioned.push_back(&*point);
        }
    }
    // In a crowd, only the selection and the leaders are captioned.
    if (captioned.size() > maxCaptions) {
        std::erase_if(captioned, [&](const PlotPoint* point) {
            return point->run != selected_ && point->marker < Marker::ScoreLeader;
        });
    }
    if (captioned.empty()) {
        return;
    }
    std::ranges::stable_partition(captioned, [&](const PlotPoint* point) { return point->run == selected_; });
    std::vector<QRectF> taken;
    taken.reserve(points.size() + captioned.size());
    for (const auto& point : points) {
        taken.push_back(around(toPixels(point.at), point.run == selected_ ? reach - 1 : 5));
    }

    painter.setFont(Theme::font(0.9));
    const auto metrics = painter.fontMetrics();
    for (const auto* point : captioned) {
        const auto text = metrics.elidedText(point->caption, Qt::ElideRight, 170);
        const QSizeF size(metrics.horizontalAdvance(text) + 2, metrics.height());
        const double gap = reach + 3;
        std::array offsets{QPointF(gap, -size.height() / 2), QPointF(-gap - size.width(), -size.height() / 2),
                           QPointF(-size.width() / 2, -reach - size.height()),
                           QPointF(-size.width() / 2, reach)};
        if (point->marker == Marker::Record) {
            // The record's line runs on to the right, and nothing lies below it.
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
                painter.setPen(point->marker == Marker::OtherSetup ? Theme::colors().muted
                                                                   : Theme::colors().text);
                painter.drawText(place, Qt::AlignCenter, text);
                taken.push_back(place);
                break;
            }
        }
    }
}

} // namespace ks
