#include "views/panes/chart_pane.h"

#include "models/analysis/display.h"
#include "models/analysis/names.h"
#include "models/items/qt_text.h"
#include "models/sheets/catalog_sheets.h"
#include "views/charts/chart_export.h"
#include "views/charts/plots.h"
#include "views/charts/trend_plots.h"
#include "views/common/prompts.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

namespace ks {

ChartPane::ChartPane(Selection& selection)
    : selection_(selection), tabs_(named(new QTabBar, "chartTabs", tr("Charts"))),
      axis_(makeComboBox("scalingAxis", tr("The axis"), 8)),
      holdOthers_(named(new QCheckBox(tr("Hold others")), "holdOthers", tr("Hold the other axes"))),
      resetZoom_(makeToolButton("resetZoom", tr("Reset zoom"))),
      export_(makeToolButton("exportChartButton", tr("Export…"))),
      plot_(named(new PlotView, "plot", tr("Chart"))), legend_(named(new Legend, "legend", tr("Legend"))),
      note_(makeLabel("chartNote", Tone::Muted)) {
    for (const auto& title : {tr("Latency vs SOL"), tr("Ranking"), tr("History"), tr("Scaling")}) {
        tabs_->addTab(title);
    }
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    setRole(tabs_, "compact");
    note_->setFont(Theme::font(0.9));
    holdOthers_->setToolTip(tr("Only the cases whose other axes are those of the selected group"));
    export_->setToolTip(tr("Save this chart as PNG, SVG or PDF"));
    plot_->setToolTip(toolTipOf(
        tr("Scroll or press + and − to zoom, and drag to pan. The arrow keys step through the runs.")));
    plot_->setDescriber([this](const Digest& digest) { return describe(digest); });
    setFocusProxy(plot_);
    setMinimumHeight(fontMetrics().height() * 14);

    auto* layout = pageLayout(this);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(3, 2, 8, 4);
    bar->setSpacing(2);
    bar->addWidget(tabs_);
    bar->addStretch();
    scopes_ = addChoices(bar, this, {{"scopeAll", tr("All problems")}, {"scopeGroup", tr("This group")}});
    bar->addWidget(axis_);
    bar->addSpacing(4);
    bar->addWidget(holdOthers_);
    bar->addWidget(export_);
    layout->addLayout(bar);
    layout->addWidget(plot_, 1);
    // It lies on the chart, and only while there is a zoom to reset.
    auto* overlay = new QHBoxLayout(plot_);
    overlay->setContentsMargins(0, 10, 30, 0);
    overlay->addWidget(resetZoom_, 0, Qt::AlignRight | Qt::AlignTop);
    setRole(resetZoom_, "active");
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
    connect(axis_, &QComboBox::textActivated, this, [this](const QString& axis) {
        choice_.axis = axis.toStdString();
        refresh({.group = true});
    });
    connect(holdOthers_, &QCheckBox::clicked, this, [this](bool hold) {
        choice_ = {scaling_->axis, hold};
        refresh({.group = true});
    });
    connect(export_, &QToolButton::clicked, this, &ChartPane::exportChart);
    connect(resetZoom_, &QToolButton::clicked, plot_, &PlotView::resetZoom);
    connect(plot_, &PlotView::runPicked, &selection, &Selection::select);
    connect(plot_, &PlotView::viewChanged, this, [this] {
        legend_->setEntries(plot_->legendEntries());
        resetZoom_->setVisible(plot_->zoomed());
    });
    connect(&selection, &Selection::changed, this, &ChartPane::refresh);
    refresh({.group = true});
}

ChartPane::View ChartPane::wantedView() const {
    switch (selection_.group() != nullptr ? tabs_->currentIndex()
                                          : std::min<int>(tabs_->currentIndex(), RankingTab)) {
    case RankingTab:
        return View::Ranking;
    case HistoryTab:
        return View::History;
    case ScalingTab:
        return View::Scaling;
    default:
        return scopes_->checkedId() == 0 ? View::Overview : View::Group;
    }
}

void ChartPane::refresh(Selection::Change change) {
    if (change.group) {
        const QSignalBlocker notTheUser(tabs_);
        const bool unscored = selection_.group() != nullptr && selection_.group()->scored == 0;
        tabs_->setCurrentIndex(unscored && chosenTab_ == ScoreTab ? RankingTab : chosenTab_);
    }
    const View view = wantedView();
    const bool switched = std::exchange(shown_, view) != view;
    const bool scaled = (switched || change.group) && refreshScaling();
    const bool newSubject = switched || (view == View::Ranking && change.rankBy) ||
                            (view == View::Overview  ? change.filter
                             : view == View::Scaling ? scaled
                                                     : change.group);
    if (newSubject || change.group || (view == View::Scaling && change.run)) {
        Plot plot = makePlot();
        export_->setEnabled(!plot.points.empty());
        setOptionalText(note_, plot.points.empty() ? QString() : plot.note);
        plot_->setAccessibleDescription(plot.note);
        plot_->setPlot(std::move(plot), newSubject ? PlotView::Zoom::Reset : PlotView::Zoom::Keep);
        showControls();
    }
    plot_->setSelectedRun(selection_.run() != nullptr ? std::optional(selection_.run()->digest())
                                                      : std::nullopt);
    if (switched || change.snapshot || (newSubject && view >= View::History)) {
        emit companionChanged();
    }
}

bool ChartPane::refreshScaling() {
    scaling_.reset();
    if (shown_ != View::Scaling) {
        return false;
    }
    const Group& group = *selection_.group();
    const auto operation = toQt(group.operation.value_or("") + '\n');
    if (!scalingSubject_.startsWith(operation)) {
        choice_ = {};
    }
    scaling_ = scalingOf(*selection_.snapshot(), group, choice_);
    // Picking a point selects another case, which must not change the axis under the pointer.
    if (!scaling_->axes.empty()) {
        choice_ = {scaling_->axis, scaling_->holdsOthers};
    }
    const auto subject =
        operation + toQt(joined({scaling_->axis, scaling_->note, group.record().protocol.hex(),
                                 group.record().environment.hex()}));
    return std::exchange(scalingSubject_, subject) != subject;
}

Plot ChartPane::makePlot() const {
    switch (shown_) {
    case View::Overview:
        return overviewPlot(selection_);
    case View::Group:
        return groupPlot(selection_);
    case View::History:
        return historyPlot(*selection_.group());
    case View::Scaling:
        return scalingPlot(*scaling_, selection_.run());
    default:
        return rankingPlot(selection_);
    }
}

void ChartPane::showControls() {
    for (auto* scope : scopes_->buttons()) {
        scope->setVisible(shown_ <= View::Group);
    }
    const bool several = scaling_ && scaling_->axes.size() > 1;
    axis_->setVisible(several);
    holdOthers_->setVisible(several);
    if (several) {
        axis_->clear();
        for (const auto& axis : scaling_->axes) {
            axis_->addItem(toQt(axis));
        }
        axis_->setCurrentText(toQt(scaling_->axis));
        holdOthers_->setChecked(scaling_->holdsOthers);
    }
}

std::optional<Sheet> ChartPane::companionSheet() const {
    if (shown_ == View::History && selection_.group()->leader != nullptr) {
        return historySheet(std::array{selection_.group()}, currentTime());
    }
    return scaling_ && !scaling_->lines.empty() ? std::optional(scalingSheet(*scaling_)) : std::nullopt;
}

void ChartPane::exportChart() {
    const ChartPicture picture{makePlot(), {}, plot_->zoomed() ? std::optional(plot_->view()) : std::nullopt};
    askWhereToSave(this,
                   {tr("Export the chart"),
                    picture.plot.title.toStdString(),
                    {{"PNG", "png"}, {"SVG", "svg"}, {"PDF", "pdf"}}},
                   [this, picture](const std::filesystem::path& path) {
                       reportSaving(this, path, ks::exportChart(picture, path));
                   });
}

QString ChartPane::describe(const Digest& digest) const {
    const Run* run = selection_.snapshot()->find(digest);
    if (run == nullptr) {
        return {};
    }
    const auto context = shown_ == View::Scaling   ? run->group->workloadLabel
                         : shown_ == View::History ? "observed " + run->record->observedAt.date()
                                                   : joined({run->group->title, run->group->setupLabel});
    return QStringList{shown(runLabel(*run)), shown(context),
                       toQt(joined({formatPrimary(*run), sourceLine(*run->record)})),
                       toQt(standingLine(*run))}
        .join('\n');
}

} // namespace ks
