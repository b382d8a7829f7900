#include "views/runner/samples_view.h"

#include "runner/protocol/results.h"
#include "views/common/theme.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>

namespace ks::runner {

QString preciseDuration(double nanoseconds) {
    const int step = nanoseconds >= 1e9 ? 2 : nanoseconds >= 1e6 ? 1 : 0;
    return QString("%1 %2")
        .arg(nanoseconds / std::array{1e3, 1e6, 1e9}.at(static_cast<std::size_t>(step)), 0, 'f', 3)
        .arg(QStringList{"µs", "ms", "s"}.at(step));
}

SamplesView::SamplesView() {
    setMinimumHeight(4 * fontMetrics().height());
    connect(&Theme::instance(), &Theme::changed, this, qOverload<>(&QWidget::update));
}

void SamplesView::setSamples(std::vector<double> samplesNs) {
    samplesNs_ = std::move(samplesNs);
    std::ranges::sort(samplesNs_);
    update();
}

void SamplesView::paintEvent(QPaintEvent* /*event*/) {
    const auto quartiles = quartilesOf(samplesNs_);
    if (!quartiles) {
        return;
    }
    // One slow sample must not squeeze the rest into a single bar.
    const double fence =
        std::max(quartiles->upper + 6 * (quartiles->upper - quartiles->lower), 1.05 * quartiles->median);
    const auto beyond = std::ranges::upper_bound(samplesNs_, fence);
    const double least = samplesNs_.front();
    const double most = *(beyond - 1);

    const int line = fontMetrics().height();
    const QRectF area = QRectF(rect()).adjusted(0, line, 0, -line - 4);
    const int bins = std::clamp(static_cast<int>(2.5 * std::sqrt(samplesNs_.size())), 5, 61) | 1;
    const double binWidth = area.width() / bins;
    const auto placeOf = [&](double ns) {
        return (most > least ? (ns - least) / (most - least) : 0.5) * (bins - 1) + 0.5;
    };
    const auto xOf = [&](double ns) { return area.left() + placeOf(std::min(ns, most)) * binWidth; };
    std::vector<int> counts(static_cast<std::size_t>(bins));
    std::for_each(samplesNs_.begin(), beyond,
                  [&](double ns) { ++counts.at(static_cast<std::size_t>(placeOf(ns))); });
    const int tallest = std::ranges::max(counts);

    const Colors& colors = Theme::colors();
    QPainter painter(this);
    painter.fillRect(
        QRectF(QPointF(xOf(quartiles->lower), area.top()), QPointF(xOf(quartiles->upper), area.bottom())),
        colors.selection);
    for (int bin = 0; bin < bins; ++bin) {
        const double bar = (area.height() - 2) * counts[static_cast<std::size_t>(bin)] / tallest;
        painter.fillRect(QRectF(area.left() + bin * binWidth + 1, area.bottom() - bar, binWidth - 2, bar),
                         colors.accent);
    }
    painter.setPen(colors.control);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    const double median = xOf(quartiles->median);
    painter.setPen(QPen(colors.text, 1, Qt::DashLine));
    painter.drawLine(QPointF(median, area.top()), QPointF(median, area.bottom()));

    painter.setPen(colors.muted);
    const double labelWidth = fontMetrics().horizontalAdvance(tr("median")) + 2;
    painter.drawText(
        QRectF(std::max(0.0, std::min(median - labelWidth / 2, width() - labelWidth)), 0, labelWidth, line),
        Qt::AlignCenter, tr("median"));
    const QRectF below(0, area.bottom() + 3, width(), line);
    const auto slower = samplesNs_.end() - beyond;
    painter.drawText(below, Qt::AlignLeft, preciseDuration(least));
    painter.drawText(below, Qt::AlignRight,
                     slower == 0 ? preciseDuration(most)
                                 : tr("%1, and %2 more up to %3")
                                       .arg(preciseDuration(most))
                                       .arg(slower)
                                       .arg(preciseDuration(samplesNs_.back())));
}

} // namespace ks::runner
