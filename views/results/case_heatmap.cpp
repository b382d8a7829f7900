#include "views/results/case_heatmap.h"

#include "views/common/cell_delegate.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace ks {
namespace {

QFont smallFont() {
    return Theme::font(0.8);
}

QColor groundOf(const CaseChangeModel::Change& change) {
    constexpr double fullAt = 1.5;
    const auto& [ratio, interval, verdict, mayBeNoise] = change.shift;
    if (!ratio || verdict == CaseVerdict::NotComparable) {
        return change.failed ? Theme::colors().marked : Theme::colors().window;
    }
    const double strength = std::min(1.0, std::abs(std::log(*ratio)) / std::log(fullAt));
    QColor color = *ratio > 1 ? Theme::colors().bad : Theme::colors().accent;
    color.setAlphaF(
        static_cast<float>(0.6 * std::pow(strength, 0.7) * (verdict == CaseVerdict::WithinNoise ? 0.4 : 1)));
    return color;
}

class HeatDelegate : public CellDelegate {
public:
    explicit HeatDelegate(CaseChangeModel* model) : CellDelegate(*model, model), changes_(*model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect area = option.rect.adjusted(0, 0, -1, -1);
        const Cell cell = changes_.cell(index.row(), index.column());
        painter->fillRect(area, groundOf(changes_.changeAt(index.row(), index.column())));
        painter->setFont(smallFont());
        painter->setPen(Theme::colors().of(cell.tone));
        painter->drawText(area, Qt::AlignCenter, cell.text);
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->drawRect(area.adjusted(0, 0, -1, -1));
        }
    }

private:
    const CaseChangeModel& changes_;
};

/// The theme's headings have more padding than these cells have room.
class TightHeader : public QHeaderView {
public:
    TightHeader(Qt::Orientation orientation, const CaseChangeModel& model)
        : QHeaderView(orientation), changes_(model) {
        setSectionResizeMode(Fixed);
        setMinimumSectionSize(1);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const bool across = orientation() == Qt::Horizontal;
        const bool regressed =
            across && changes_.progress()->steps.at(static_cast<std::size_t>(section)).regressed;
        const QRect area = rect.adjusted(0, 0, across ? 0 : -5, 0);
        painter->fillRect(rect, Theme::colors().base);
        painter->setFont(smallFont());
        painter->setPen(regressed ? Theme::colors().bad : Theme::colors().muted);
        painter->drawText(
            area, static_cast<int>((across ? Qt::AlignCenter : Qt::AlignRight | Qt::AlignVCenter).toInt()),
            across ? textOf(section)
                   : painter->fontMetrics().elidedText(textOf(section), Qt::ElideMiddle, area.width()));
    }

    QSize sectionSizeFromContents(int section) const override {
        const QFontMetrics metrics(smallFont());
        return {std::min(metrics.horizontalAdvance(textOf(section)) + 8, metrics.height() * 10),
                metrics.height() + 2};
    }

private:
    QString textOf(int section) const {
        return orientation() == Qt::Horizontal ? changes_.heading(section).text
                                               : changes_.rowHeading(section);
    }

    const CaseChangeModel& changes_;
};

} // namespace

CaseHeatmap::CaseHeatmap() : model_(new CaseChangeModel(this)) {
    named(this, "caseHeatmap", tr("Each case's change in each version"));
    setHorizontalHeader(new TightHeader(Qt::Horizontal, *model_));
    setVerticalHeader(new TightHeader(Qt::Vertical, *model_));
    setModel(model_);
    setItemDelegate(new HeatDelegate(model_));
    setShowGrid(false);
    setCornerButtonEnabled(false);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QTableView::clicked, this, &CaseHeatmap::open);
}

void CaseHeatmap::setProgress(const ProgressPtr& progress, Baseline baseline) {
    if (progress != model_->progress() || baseline != model_->baseline()) {
        model_->setProgress(progress, baseline);
        fitCells();
    }
}

void CaseHeatmap::showVersion(std::size_t place) {
    scrollTo(model_->index(std::max(0, rowAt(0)), static_cast<int>(place)));
}

void CaseHeatmap::fitCells() {
    const QFontMetrics metrics(smallFont());
    const QSize room = maximumViewportSize();
    const int leastWidth = std::max(metrics.horizontalAdvance("+99") + 2,
                                    metrics.horizontalAdvance(QString("▲%1").arg(model_->columnCount())));
    const auto fit = [](QHeaderView* header, int size) {
        if (header->defaultSectionSize() != size) {
            header->setDefaultSectionSize(size);
        }
    };
    fit(horizontalHeader(),
        std::clamp(room.width() / std::max(1, model_->columnCount()), leastWidth, 3 * leastWidth));
    fit(verticalHeader(), std::clamp(room.height() / std::max(1, model_->rowCount()), metrics.ascent() + 1,
                                     2 * metrics.height()));
}

void CaseHeatmap::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitCells();
}

void CaseHeatmap::keyPressEvent(QKeyEvent* event) {
    const bool opens = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    opens&& currentIndex().isValid() ? open(currentIndex()) : QTableView::keyPressEvent(event);
}

void CaseHeatmap::open(const QModelIndex& index) {
    const TrialProgress& progress = *model_->progress();
    const auto place = static_cast<std::size_t>(index.column());
    const auto other = progress.baselineOf(place, model_->baseline()).value_or(place);
    emit comparisonWanted({progress.steps[other].trial->id, progress.steps[place].trial->id,
                           model_->changeAt(index.row(), index.column()).place});
}

} // namespace ks
