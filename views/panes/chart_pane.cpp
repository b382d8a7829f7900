#include "views/panes/chart_pane.h"

#include "models/analysis/display.h"
#include "models/analysis/names.h"
#include "models/items/qt_text.h"
#include "views/charts/plots.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

namespace ks {

ChartPane::ChartPane(Selection& selection)
    : selection_(selection), tabs_(named(new QTabBar, "chartTabs", tr("Charts"))),
      resetZoom_(makeToolButton("resetZoom", tr("Reset zoom"))),
      plot_(named(new PlotView, "plot", tr("Chart"))), legend_(named(new Legend, "legend", tr("Legend"))),
      note_(makeLabel("chartNote", Tone::Muted)) {
    tabs_->addTab(tr("Latency vs SOL"));
    tabs_->addTab(tr("Ranking"));
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    note_->setFont(Theme::font(0.9));
    resetZoom_->setToolTip(toolTipOf(
        tr("Scroll or press + and − to zoom, and drag to pan. The arrow keys step through the runs.")));
    plot_->setDescriber([this](const Digest& digest) { return describe(digest); });
    setFocusProxy(plot_);
    setMinimumHeight(fontMetrics().height() * 14);

    auto* layout = pageLayout(this);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(0, 2, 8, 4);
    bar->setSpacing(2);
    bar->addWidget(tabs_);
    bar->addStretch();
    scopes_ = addChoices(bar, this, {{"scopeAll", tr("All problems")}, {"scopeGroup", tr("This group")}});
    bar->addSpacing(8);
    bar->addWidget(resetZoom_);
    layout->addLayout(bar);
    layout->addWidget(plot_, 1);
    auto* foot = addPadded(layout);
    foot->setContentsMargins(12, 0, 12, 6);
    foot->setSpacing(0);
    foot->addWidget(legend_);
    foot->addWidget(note_);

    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
        chosenTab_ = static_cast<Tab>(tab);
        refresh({});
    });
    connect(scopes_, &QButtonGroup::idClicked, this, [this] { refresh({}); });
    connect(resetZoom_, &QToolButton::clicked, plot_, &PlotView::resetZoom);
    connect(plot_, &PlotView::runPicked, &selection, &Selection::select);
    connect(plot_, &PlotView::viewChanged, this, [this] {
        legend_->setEntries(plot_->legendEntries());
        resetZoom_->setEnabled(plot_->zoomed());
    });
    connect(&selection, &Selection::changed, this, &ChartPane::refresh);
    refresh({.group = true});
}

ChartPane::View ChartPane::wantedView() const {
    return tabs_->currentIndex() == RankingTab ? View::Ranking
           : scopes_->checkedId() == 0         ? View::Overview
                                               : View::Group;
}

void ChartPane::refresh(Selection::Change change) {
    if (change.group) {
        const QSignalBlocker notTheUser(tabs_);
        const bool unscored = selection_.group() != nullptr && selection_.group()->scored == 0;
        tabs_->setCurrentIndex(unscored ? RankingTab : chosenTab_);
    }
    const View view = wantedView();
    const bool switched = std::exchange(shown_, view) != view;
    const bool newSubject = switched || (view == View::Overview ? change.filter : change.group) ||
                            (view == View::Ranking && change.rankBy);
    if (newSubject || change.group) {
        Plot plot = view == View::Overview ? overviewPlot(selection_)
                    : view == View::Group  ? groupPlot(selection_)
                                           : rankingPlot(selection_);
        setOptionalText(note_, plot.points.empty() ? QString() : plot.note);
        plot_->setAccessibleDescription(plot.note);
        plot_->setPlot(std::move(plot), newSubject ? PlotView::Zoom::Reset : PlotView::Zoom::Keep);
    }
    for (auto* scope : scopes_->buttons()) {
        scope->setVisible(view != View::Ranking);
    }
    plot_->setSelectedRun(selection_.run() != nullptr ? std::optional(selection_.run()->digest())
                                                      : std::nullopt);
}

QString ChartPane::describe(const Digest& digest) const {
    const Run* run = selection_.snapshot()->find(digest);
    if (run == nullptr) {
        return {};
    }
    return QStringList{shown(runLabel(*run)), shown(joined({run->group->title, run->group->setupLabel})),
                       toQt(joined({formatPrimary(*run), sourceLine(*run->record)})),
                       toQt(standingLine(*run))}
        .join('\n');
}

} // namespace ks
