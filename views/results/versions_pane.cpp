#include "views/results/versions_pane.h"

#include "models/reports/sheets/trial_sheets.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/plots/version_plots.h"
#include "views/results/case_heatmap.h"

#include <QSplitter>

namespace ks {

VersionsPane::VersionsPane(Selection& selection, LibrarySession& library)
    : TrialPane(selection, library),
      baseline_(makeComboBox("heatmapBaseline", tr("What the heatmap compares with"), 14)),
      heatmapTitle_(makeLabel("heatmapTitle", Tone::Muted)), heatmap_(new CaseHeatmap) {
    axis_ = addChoices(top_, this, {{"byVersion", tr("By version")}, {"byDate", tr("By date")}});
    heatmapTitle_->setFont(Theme::font(0.9));
    auto* mapSide = new QWidget;
    auto* column = pageLayout(mapSide);
    column->setContentsMargins(6, 0, 6, 4);
    auto* bar = new QHBoxLayout;
    bar->addWidget(heatmapTitle_, 1);
    bar->addWidget(baseline_);
    column->addLayout(bar);
    column->addWidget(heatmap_, 1);
    // This table is wide, so it goes under the two pictures.
    auto* pictures = new QSplitter;
    pictures->setChildrenCollapsible(false);
    pictures->addWidget(chart_);
    pictures->addWidget(mapSide);
    pictures->setSizes({4500, 5500});
    right_->addWidget(pictures, 1);
    halves_->setOrientation(Qt::Vertical);
    halves_->insertWidget(0, chartSide_);
    halves_->setSizes({5900, 4100});

    // Each is queued, as it replaces the rows that are being picked from.
    connect(table_, &SheetView::itemPicked, this, [this](std::size_t item) {
        QMetaObject::invokeMethod(
            this, [this, id = progress_->steps.at(item).trial->id] { emit trialPicked(id); },
            Qt::QueuedConnection);
    });
    connect(heatmap_, &CaseHeatmap::comparisonWanted, this, [this](const ComparisonRequest& request) {
        QMetaObject::invokeMethod(
            this, [this, request] { emit comparisonWanted(request); }, Qt::QueuedConnection);
    });
    connect(table_, &SheetView::doubleClicked, this, [this] {
        const auto& step = progress_->steps.at(table_->currentItem().value_or(current_));
        const ComparisonRequest request{
            step.previous ? progress_->steps[*step.previous].trial->id : step.trial->id, step.trial->id};
        QMetaObject::invokeMethod(
            this, [this, request] { emit comparisonWanted(request); }, Qt::QueuedConnection);
    });
    connect(&chart_->view(), &PlotView::itemPicked, this, &TrialPane::trialPicked);
    connect(axis_, &QButtonGroup::idClicked, this, [this] { fillChart(PlotView::Zoom::Reset); });
    connect(baseline_, &QComboBox::activated, this, [this](int index) {
        chosenBaseline_ = static_cast<Baseline>(index);
        fillHeatmap();
    });
}

void VersionsPane::present(const ProgressPtr& progress, std::size_t current) {
    // Picking among the same steps leaves the chart where the user has zoomed it.
    const bool sameStory = progress_ && progress_->holdsFor(progress->subject);
    current_ = current;
    if (std::exchange(progress_, progress) != progress) {
        Sheet sheet = progressSheet(progress);
        headline_->setText(shown(sheet.note));
        // The last is what the user came for.
        std::ranges::reverse(sheet.items);
        table_->setSheet(std::move(sheet));
        fillHeatmap();
    }
    table_->showItem(current);
    heatmap_->showVersion(current);
    chart_->view().setSelected(progress->steps[current].trial->id);
    fillChart(sameStory ? PlotView::Zoom::Keep : PlotView::Zoom::Reset);
}

void VersionsPane::release() {
    TrialPane::release();
    heatmap_->setProgress(nullptr, Baseline::Previous);
    progress_.reset();
}

void VersionsPane::fillChart(PlotView::Zoom zoom) {
    if (progress_) {
        plot([progress = progress_, id = progress_->steps[current_].trial->id,
              axis = static_cast<ProgressAxis>(
                  axis_->checkedId())] { return progressPlot(*progress, id, axis); },
             zoom);
    }
}

void VersionsPane::fillHeatmap() {
    if (!progress_) {
        return;
    }
    auto baseline = chosenBaseline_.value_or(Baseline::Pinned);
    baseline = baseline == Baseline::Pinned && !progress_->pinned ? Baseline::Previous : baseline;
    baseline_->clear();
    baseline_->addItems({tr("against previous"), tr("against best")});
    if (progress_->pinned) {
        baseline_->addItem(tr("against pinned"));
    }
    baseline_->setCurrentIndex(static_cast<int>(baseline));
    heatmap_->setProgress(progress_, baseline);
    heatmapTitle_->setText(
        tr("Change in time, %. Rows: %1. Click a cell to compare.")
            .arg(heatmap_->parameterNames().isEmpty() ? tr("cases") : heatmap_->parameterNames().left(60)));
}

} // namespace ks
