#include "views/charts/plot_view.h"

#include "models/session/qt_text.h"
#include "views/charts/clipping.h"
#include "views/charts/markers.h"
#include "views/charts/points_item.h"
#include "views/charts/scales.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QApplication>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QLegend>
#include <QLineSeries>
#include <QToolTip>
#include <QWheelEvent>

#include <cmath>
#include <span>

namespace ks {
namespace {

void setTicks(QCategoryAxis& axis, const std::vector<Tick>& ticks, Span span) {
    for (const auto& label : axis.categoriesLabels()) {
        axis.remove(label);
    }
    axis.setRange(span.from, span.to);
    axis.setStartValue(span.from);
    for (const auto& tick : ticks) {
        // Labels are markup and must differ; a comment sees to that where two read the same.
        axis.append(
            QString("%1<!--%2-->")
                .arg(tick.label.toHtmlEscaped().replace(' ', "&nbsp;"), QString::number(axis.count())),
            tick.at);
    }
}

} // namespace

PlotView::PlotView()
    : chart_(new QChart), xAxis_(new QCategoryAxis), yAxis_(new QCategoryAxis),
      points_(new PointsItem(chart_)) {
    setScene(new QGraphicsScene(this));
    scene()->addItem(chart_);
    setRenderHint(QPainter::Antialiasing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(110);
    viewport()->setMouseTracking(true);

    chart_->hide();
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->setMargins({});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->addAxis(xAxis_, Qt::AlignBottom);
    chart_->addAxis(yAxis_, Qt::AlignLeft);
    points_->setZValue(10); // Above the chart's series.
    connect(&Theme::instance(), &Theme::changed, this, &PlotView::applyTheme);
    applyTheme();
}

void PlotView::applyTheme() {
    const Colors& colors = Theme::colors();
    setBackgroundBrush(colors.base);
    for (auto* axis : {xAxis_, yAxis_}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        axis->setLabelsFont(Theme::font(0.9));
        axis->setTitleFont(Theme::font(0.9));
        axis->setLabelsColor(colors.muted);
        axis->setTitleBrush(colors.muted);
        axis->setLinePen(QPen(colors.border));
        axis->setGridLinePen(QPen(colors.hover));
    }
    layOut();
}

void PlotView::setPlot(Plot plot, Zoom zoom) {
    const bool keep = zoom == Zoom::Keep && zoomed();
    home_ = plot.viewOf(plot.points);
    points_->setPoints(std::exchange(plot.points, {}), plot.series);
    plot_ = std::move(plot);
    chart_->setVisible(!points_->points().empty());
    xAxis_->setTitleText(plot_.x.title.toHtmlEscaped());
    yAxis_->setTitleText(plot_.y.title.toHtmlEscaped());
    setView(keep ? view_ : home_);
}

void PlotView::setSelected(const PointKey& key) {
    points_->setSelected(key);
    if (const auto* point = points_->selectedPoint(); point != nullptr && !view_.contains(point->at)) {
        setView(view_.translated(point->at - view_.center()));
    }
    emit viewChanged();
}

/// A ranking zooms and pans by rows, and its other axis follows them, so the view is never empty.
QRectF PlotView::followingRows(QRectF view) const {
    const double height = view.height();
    if (height >= home_.height() * 0.999) {
        return home_;
    }
    const double margin = rowMargin(height);
    const double highest = margin - height;
    const double lowest = std::clamp(
        view.top(), std::min(1 - static_cast<double>(plot_.y.rowNames.size()) - margin, highest), highest);
    std::vector<PlotPoint> shown;
    std::ranges::copy_if(points_->points(), std::back_inserter(shown), [&](const PlotPoint& point) {
        return point.at.y() >= lowest && point.at.y() <= lowest + height;
    });
    view = plot_.viewOf(shown);
    return {view.left(), lowest, view.width(), height};
}

void PlotView::setView(const QRectF& view) {
    view_ = plot_.y.hasRows() ? followingRows(view) : view;
    layOut();
    emit viewChanged();
}

/// The plot area is set here, not by Qt Charts, so that it is known before the next paint.
void PlotView::layOut() {
    if (points_->points().empty()) {
        viewport()->update();
        return;
    }
    const QFontMetricsF metrics(Theme::font(0.9));
    const double line = metrics.height();
    const QSizeF size = viewport()->size();
    const Span ySpan{view_.top(), view_.bottom(), std::max(1.0, size.height() - 2 * line - 28)};
    const auto yTicks = plot_.y.ticks(ySpan, 1.9 * line);
    double labelWidth = 2 * line;
    for (const auto& tick : yTicks) {
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(tick.label));
    }
    const double left = labelWidth + (plot_.y.title.isEmpty() ? 22 : line + 16);
    const Span xSpan{view_.left(), view_.right(), std::max(1.0, size.width() - left - 28)};

    const QRectF area(left, 8, xSpan.pixels, ySpan.pixels);
    setSceneRect({QPointF(), size});
    chart_->resize(size);
    chart_->setPlotArea(area);
    // A narrow view has labels with more digits.
    setTicks(*xAxis_, plot_.x.ticks(xSpan, (view_.width() < 0.1 ? 5 : 3.4) * line), xSpan);
    setTicks(*yAxis_, yTicks, ySpan);
    points_->setMapping(view_, area);
    drawLines();
    viewport()->update();
}

bool PlotView::inView(const PlotLine& line) const {
    const QPointF at = line.places.value(0);
    return (line.course != PlotLine::Level && line.course != PlotLine::Upright) ||
           view_.contains(line.course == PlotLine::Level ? QPointF(view_.center().x(), at.y())
                                                         : QPointF(at.x(), view_.center().y()));
}

void PlotView::drawLines() {
    chart_->removeAllSeries();
    points_->setBars({});
    for (const auto& line : plot_.lines) {
        if (line.course == PlotLine::Bars || line.course == PlotLine::Arrows) {
            points_->setBars(line);
            continue;
        }
        const QPointF at = line.places.value(0);
        drawLine(line.course == PlotLine::Path ? line.places
                 : line.course == PlotLine::Upright
                     ? QList<QPointF>{{at.x(), view_.top()}, {at.x(), view_.bottom()}}
                     : QList<QPointF>{{view_.left(), at.y()}, {view_.right(), at.y()}},
                 line.style.stroke.pen());
    }
}

void PlotView::drawLine(const QList<QPointF>& path, const QPen& pen) {
    for (const auto& piece : piecesWithin(path, view_)) {
        auto* series = new QLineSeries;
        series->append(piece);
        chart_->addSeries(series);
        series->attachAxis(xAxis_);
        series->attachAxis(yAxis_);
        series->setPen(pen);
    }
}

std::vector<Legend::Entry> PlotView::legendEntries() const {
    std::vector<Legend::Entry> entries;
    if (points_->selectedPoint() != nullptr) {
        entries.push_back({tr("selected"), selectionRing});
    }
    for (const auto& series : points_->seriesFromTop()) {
        // A backdrop is named only beside what stands out from it.
        if (!series.name.isEmpty() && (series.emphasis != Emphasis::Backdrop || !entries.empty())) {
            entries.push_back({series.name, series.marker});
        }
    }
    for (const auto& line : plot_.lines) {
        if (!points_->points().empty() && !line.style.name.isEmpty() && inView(line)) {
            entries.push_back({line.style.name, line.style.marker, line.style.stroke});
        }
    }
    return entries;
}

std::optional<QPoint> PlotView::positionOf(const PointKey& key) const {
    const auto* point = points_->find(key);
    return point != nullptr && view_.contains(point->at)
               ? std::optional(points_->toPixels(point->at).toPoint())
               : std::nullopt;
}

void PlotView::zoomBy(double factor, QPointF about) {
    // Two rows are the least that shows a gap.
    factor = std::max(factor, (plot_.y.hasRows() ? 2.2 : home_.height() * 1e-5) / view_.height());
    const QSizeF size = view_.size() * factor;
    if (size.height() >= home_.height() * 0.999) {
        resetZoom();
    } else {
        setView({about + (view_.topLeft() - about) * factor, size});
    }
}

/// Steps through the points from left to right, or down the rows.
void PlotView::pickNeighbour(int step) {
    const auto* selected = points_->selectedPoint();
    const auto precedes = [&, forwards = step > 0 || selected == nullptr](const PlotPoint& a,
                                                                          const PlotPoint& b) {
        const auto [first, second] =
            plot_.y.hasRows() ? std::pair(-a.at.y(), -b.at.y()) : std::pair(a.at.x(), b.at.x());
        return a.key != b.key && (first != second ? first < second : a.key < b.key) == forwards;
    };
    const PlotPoint* next = nullptr;
    for (const auto& point : points_->points()) {
        if (point.key != PointKey() && (selected == nullptr || precedes(*selected, point)) &&
            (next == nullptr || precedes(point, *next))) {
            next = &point;
        }
    }
    if (next != nullptr) {
        pick(*next);
    }
}

void PlotView::pick(const PlotPoint& point) {
    const PointKey key = point.key; // A copy, as picking replaces the points.
    if (const auto* item = std::get_if<std::int64_t>(&key)) {
        emit itemPicked(*item);
    } else if (const auto* run = std::get_if<Digest>(&key)) {
        emit runPicked(*run);
    }
}

bool PlotView::viewportEvent(QEvent* event) {
    // The scene would answer with an empty tooltip, and so hide the one that names a point.
    return event->type() == QEvent::ToolTip || QGraphicsView::viewportEvent(event);
}

void PlotView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    layOut();
}

void PlotView::paintEvent(QPaintEvent* event) {
    QGraphicsView::paintEvent(event);
    if (points_->points().empty()) {
        paintEmptyText(viewport(), plot_.note);
    }
}

void PlotView::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(0.8, event->angleDelta().y() / 120.0), points_->toValue(event->position()));
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    dragFrom_ = event->button() == Qt::LeftButton ? std::optional(event->position()) : std::nullopt;
    dragged_ = false;
    event->setAccepted(dragFrom_.has_value());
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    if (dragFrom_ && (dragged_ || (event->position() - *dragFrom_).manhattanLength() >=
                                      QApplication::startDragDistance())) {
        const QPointF shift = points_->toValue(*dragFrom_) - points_->toValue(event->position());
        dragFrom_ = event->position();
        dragged_ = true;
        viewport()->setCursor(Qt::ClosedHandCursor);
        setView(view_.translated(shift));
        return;
    }
    const auto* point = points_->pointNear(event->position());
    viewport()->setCursor(point != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QToolTip::showText(
        event->globalPosition().toPoint(),
        point == nullptr
            ? QString()
            : toolTipOf(!point->tip.isEmpty() || !describe_ ? point->tip : describe_(point->key)),
        this);
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
    viewport()->unsetCursor();
    const auto* point =
        std::exchange(dragFrom_, {}) && !dragged_ ? points_->pointNear(event->position()) : nullptr;
    if (point != nullptr) {
        pick(*point);
    }
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (points_->pointNear(event->position()) == nullptr) {
        resetZoom();
    }
}

void PlotView::keyPressEvent(QKeyEvent* event) {
    const auto* selected = points_->selectedPoint();
    const QPointF about = selected != nullptr && view_.contains(selected->at) ? selected->at : view_.center();
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        zoomBy(0.7, about);
        break;
    case Qt::Key_Minus:
        zoomBy(1 / 0.7, about);
        break;
    case Qt::Key_0:
    case Qt::Key_Home:
        resetZoom();
        break;
    case Qt::Key_Left:
    case Qt::Key_Up:
        pickNeighbour(-1);
        break;
    case Qt::Key_Right:
    case Qt::Key_Down:
        pickNeighbour(1);
        break;
    default:
        event->ignore();
    }
}

} // namespace ks
