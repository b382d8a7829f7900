#include "views/results/trial_pane.h"

#include "models/trials/assessor.h"
#include "views/common/widgets.h"
#include "views/plots/run_tips.h"

#include <QSplitter>

namespace ks {

TrialPane::TrialPane(Selection& selection, LibrarySession& library)
    : library_(library), headline_(makeLabel("trialHeadline")),
      table_(named(new SheetView(selection), "trialTable", tr("The trial as a table"))),
      chart_(new PlotPanel({"trialPlot", "trialLegend", "trialChartNote", "resetTrialZoom"})),
      chartSide_(new QWidget), halves_(new QSplitter), top_(new QHBoxLayout) {
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    top_->setContentsMargins(12, 2, 8, 4);
    top_->setSpacing(4);
    top_->addWidget(headline_, 1);
    auto* tableSide = new QWidget;
    left_ = pageLayout(tableSide);
    left_->setContentsMargins(6, 0, 4, 4);
    left_->addWidget(table_, 1);
    right_ = pageLayout(chartSide_);
    right_->addWidget(chart_, 1);
    halves_->setChildrenCollapsible(false);
    halves_->addWidget(tableSide);
    halves_->addWidget(chartSide_);
    halves_->setSizes({6000, 4000});
    auto* layout = pageLayout(this);
    layout->addLayout(top_);
    layout->addWidget(halves_, 1);

    chart_->view().setDescriber(
        [this](const PointKey& key) { return tipOfRunOrTrial(*library_.assessor(), key); });
    connect(&chart_->view(), &PlotView::runPicked, this, [this, &selection](const Digest& run) {
        selection.select(run);
        chart_->view().setSelected(run);
    });
}

void TrialPane::release() {
    plotting_.cancel();
    if (std::exchange(makePlot_, {}) || !table_->sheet().columns.empty()) {
        table_->setSheet({});
        chart_->setPlot({}, PlotView::Zoom::Reset);
    }
}

void TrialPane::plot(std::function<Plot()> make, PlotView::Zoom zoom) {
    // A reset that is overtaken on its way still holds for the plot that follows.
    zoom_ = plotting_.pending() && zoom_ == PlotView::Zoom::Reset ? zoom_ : zoom;
    makePlot_ = std::move(make);
    plotting_.run(makePlot_, [this](Plot made) {
        emit chartChanged(!made.points.empty());
        chart_->setPlot(std::move(made), zoom_);
    });
}

} // namespace ks
