#pragma once

#include "views/charts/plot.h"
#include "views/charts/point_grid.h"

#include <QGraphicsItem>
#include <QImage>

#include <optional>
#include <span>

namespace ks {

/// Paints every point of a plot. QScatterSeries makes an item of each, which takes seconds for thousands.
class PointsItem : public QGraphicsItem {
public:
    explicit PointsItem(QGraphicsItem* parent) : QGraphicsItem(parent) {}

    void setPoints(std::vector<PlotPoint> points);
    void setSelected(std::optional<Digest> run);
    /// `view` is the part of the plot that fills `area`, with y pointing up.
    void setMapping(const QRectF& view, const QRectF& area);

    const std::vector<PlotPoint>& points() const { return points_; }
    QPointF toPixels(QPointF value) const;
    QPointF toValue(QPointF pixels) const;
    /// The nearest point within reach of the pointer, or null.
    const PlotPoint* pointNear(QPointF pixels) const;
    const PlotPoint* find(const std::optional<Digest>& run) const;
    const PlotPoint* selectedPoint() const { return selectedPoint_; }

    QRectF boundingRect() const override { return area_; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    /// The points that are no mere background, and there are few of.
    std::span<const PlotPoint> foreground() const;
    void paintBackground(QPainter& painter);
    void paintCaptions(QPainter& painter) const;

    std::vector<PlotPoint> points_; ///< In the order of painting.
    std::optional<Digest> selected_;
    const PlotPoint* selectedPoint_ = nullptr;
    QRectF view_{0, 0, 1, 1};
    QRectF area_;
    // Made when first needed, and dropped when the points or the mapping change.
    QImage background_;
    mutable std::optional<PointGrid> grid_;
};

} // namespace ks
