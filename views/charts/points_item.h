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

    void setPoints(std::vector<PlotPoint> points, std::vector<Series> series);
    /// Drawn under the points.
    void setBars(PlotLine bars) { bars_ = std::move(bars); }
    void setSelected(const PointKey& key);
    /// `view` is the part of the plot that fills `area`, with y pointing up.
    void setMapping(const QRectF& view, const QRectF& area);

    const std::vector<PlotPoint>& points() const { return points_; }
    QPointF toPixels(QPointF value) const;
    QPointF toValue(QPointF pixels) const;
    /// The nearest point within reach of the pointer, or null.
    const PlotPoint* pointNear(QPointF pixels) const;
    /// The topmost, where several have it.
    const PlotPoint* find(const PointKey& key) const;
    /// Those that have points, the topmost first.
    std::vector<Series> seriesFromTop() const;
    const PlotPoint* selectedPoint() const { return selectedPoint_; }

    QRectF boundingRect() const override { return area_; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    const Series& seriesOf(const PlotPoint& point) const { return series_[point.series]; }
    bool isBackdrop(const PlotPoint& point) const { return seriesOf(point).emphasis == Emphasis::Backdrop; }
    /// The points that are not of the backdrop, and so are few.
    std::span<const PlotPoint> foreground() const;
    void paintBackground(QPainter& painter);
    void paintCaptions(QPainter& painter) const;

    std::vector<PlotPoint> points_; ///< In the order of painting.
    std::vector<Series> series_;
    PlotLine bars_;
    PointKey selected_;
    const PlotPoint* selectedPoint_ = nullptr;
    QRectF view_{0, 0, 1, 1};
    QRectF area_;
    // Made when first needed, and dropped when the points or the mapping change.
    QImage background_;
    mutable std::optional<PointGrid> grid_;
};

} // namespace ks
