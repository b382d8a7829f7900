#pragma once

#include "views/charts/plot.h"

#include <QGraphicsItem>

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
    const PlotPoint* selectedPoint() const { return find(selected_); }

    QRectF boundingRect() const override { return area_; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintCaptions(QPainter& painter) const;

    std::vector<PlotPoint> points_; ///< In the order of painting.
    std::optional<Digest> selected_;
    QRectF view_{0, 0, 1, 1};
    QRectF area_;
};

} // namespace ks
