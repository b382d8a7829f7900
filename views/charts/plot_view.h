#pragma once

#include "views/charts/legend.h"

#include <QGraphicsView>

class QCategoryAxis;
class QChart;

namespace ks {

class PointsItem;

/// A plot to hover, click, zoom and pan. Qt Charts draws its axes and lines.
class PlotView : public QGraphicsView {
    Q_OBJECT
public:
    enum class Zoom { Keep, Reset };

    PlotView();

    void setPlot(Plot plot, Zoom zoom);
    void setSelected(const PointKey& key);
    /// Gives the text shown while the pointer rests on a point that has no tip.
    void setDescriber(std::function<QString(const PointKey&)> describe) { describe_ = std::move(describe); }

    bool zoomed() const { return view_ != home_; }
    const QRectF& view() const { return view_; }
    void setView(const QRectF& view);
    void resetZoom() { setView(home_); }
    /// What the legend should name now.
    std::vector<Legend::Entry> legendEntries() const;
    /// Where the point is drawn in the viewport, if it is in view.
    std::optional<QPoint> positionOf(const PointKey& key) const;

signals:
    void runPicked(const ks::Digest& run);
    /// Instead, for a point whose key is a number.
    void itemPicked(std::int64_t item);
    void viewChanged();

protected:
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void applyTheme();
    QRectF followingRows(QRectF view) const;

    void layOut();
    void drawLines();
    void drawLine(const QList<QPointF>& path, const QPen& pen);
    bool inView(const PlotLine& line) const;
    void zoomBy(double factor, QPointF about);
    void pickNeighbour(int step);
    void pick(const PlotPoint& point);

    QChart* chart_;
    QCategoryAxis* xAxis_;
    QCategoryAxis* yAxis_;
    PointsItem* points_;
    Plot plot_; ///< Its points have moved to points_.
    QRectF home_{0, 0, 1, 1};
    QRectF view_ = home_;
    std::function<QString(const PointKey&)> describe_;
    std::optional<QPointF> dragFrom_;
    bool dragged_ = false;
};

} // namespace ks
