#include "views/groups/chart_pane.h"

#include "models/catalog/names.h"
#include "models/limits/problems.h"
#include "models/reports/display.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/session/qt_text.h"
#include "models/trials/assessor.h"
#include "views/common/widgets.h"
#include "views/plots/group_plots.h"
#include "views/plots/roofline_plots.h"
#include "views/plots/trend_plots.h"
#include "views/plots/trial_plots.h"

namespace ks {

ChartPane::ChartPane(Selection& selection, LibrarySession& library)
    : selection_(selection), library_(library), tabs_(named(new QTabBar, "chartTabs", tr("Charts"))),
      axis_(makeComboBox("scalingAxis", tr("The axis"), 8)),
      holdOthers_(named(new QCheckBox(tr("Hold others")), "holdOthers", tr("Hold the other axes"))),

      speedup_(named(new QCheckBox(tr("Speed-up over the selected run's implementation")), "scalingSpeedup",
                     tr("Speed-up"))),
      export_(makeToolButton("exportChartButton", tr("Export…"))),
      panel_(new PlotPanel({"plot", "legend", "chartNote", "resetZoom"})),
      whatIf_(new WhatIfField("whatIf")) {
    for (const auto& title :
         {tr("Latency vs SOL"), tr("Ranking"), tr("History"), tr("Scaling"), tr("Roofline")}) {
        tabs_->addTab(title);
    }
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    setRole(tabs_, "compact");

    holdOthers_->setToolTip(tr("Only the cases whose other axes are those of the selected group"));
    export_->setToolTip(tr("Save this chart as PNG, SVG or PDF"));
    panel_->view().setDescriber([this](const PointKey& key) { return describe(std::get<Digest>(key)); });
    setFocusProxy(panel_);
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
    layout->addWidget(panel_, 1);
    layout->addWidget(whatIf_);
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(12, 0, 8, 0);
    foot->addWidget(speedup_);
    layout->addLayout(foot);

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
    connect(speedup_, &QCheckBox::clicked, this, [this] { showPlot(PlotView::Zoom::Reset); });
    connect(export_, &QToolButton::clicked, this, &ChartPane::exportChart);
    connect(&panel_->view(), &PlotView::runPicked, &selection, &Selection::select);
    connect(&panel_->view(), &PlotView::itemPicked, this, &ChartPane::trialPicked);
    connect(whatIf_, &WhatIfField::edited, this, [this] { showPlot(PlotView::Zoom::Reset); });
    connect(&library, &LibrarySession::trialsChanged, this, [this] {
        if (shown_ <= View::Group || shown_ == View::Roofline) {
            showPlot(PlotView::Zoom::Keep);
        }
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
    case RooflineTab:
        return View::Roofline;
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
    if (newSubject || change.group || (view == View::Scaling && change.run) ||
        (view == View::Roofline && change.notebook)) {
        whatIf_->setGroup(selection_.group());
        showControls();
        showPlot(newSubject ? PlotView::Zoom::Reset : PlotView::Zoom::Keep);
    }
    panel_->view().setSelected(selection_.run() != nullptr ? selection_.run()->digest() : PointKey());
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
        operation + toQt(joined({scaling_->axis, scaling_->note, group.record().protocol->hex(),
                                 group.record().environment->hex()}));
    return std::exchange(scalingSubject_, subject) != subject;
}

std::function<Plot()> ChartPane::plotMaker() const {
    if (shown_ == View::Roofline) {
        const auto problem = selection_.group()->operation.value_or("");
        return [problem, found = selection_.found(), group = selection_.group(),
                assessor = library_.assessor(), last = library_.lastTrialOf(problem)] {
            Limits limits(*found.snapshot, *found.notebook);
            const auto own = last ? withDistances(*assessor->assess(last), *found.notebook) : nullptr;
            return problemRoofline(factsOf(problem, group, limits), limits, own.get());
        };
    }
    return [view = shown_, found = selection_.found(), run = selection_.run(), group = selection_.group(),
            scaling = scaling_, speedup = speedup_->isChecked(), assessor = library_.assessor(),
            typed = whatIf_->typed()] {
        if (view > View::Group) {
            return view == View::History ? historyPlot(*group)
                   : view == View::Scaling
                       ? (speedup ? scalingSpeedupPlot(*scaling, *run) : scalingPlot(*scaling, run))
                       : rankingPlot(group, found.rankBy);
        }
        Plot plot = view == View::Overview ? overviewPlot(found, group) : groupPlot(*found.snapshot, group);
        if (group != nullptr && group->scored > 0) {
            addOwnTrials(plot, *assessor, *group);
            addWhatIf(plot, view == View::Group ? typed : WhatIf());
        }
        return plot;
    };
}

void ChartPane::showPlot(PlotView::Zoom zoom) {
    // A reset that is overtaken on its way still holds for the plot that follows.
    zoom_ = plotting_.pending() && zoom_ == PlotView::Zoom::Reset ? zoom_ : zoom;
    plotting_.run(plotMaker(), [this](Plot plot) {
        export_->setEnabled(!plot.points.empty());
        panel_->setPlot(std::move(plot), zoom_);
    });
}

void ChartPane::showControls() {
    const Group* group = selection_.group();
    whatIf_->setVisible(group != nullptr && group->leader != nullptr && group->leader->latencyNs() &&
                        (shown_ == View::Group || shown_ == View::Ranking));
    for (auto* scope : scopes_->buttons()) {
        scope->setVisible(shown_ <= View::Group);
    }
    speedup_->setVisible(scaling_ && scaling_->lines.size() > 1);
    speedup_->setChecked(speedup_->isChecked() && !speedup_->isHidden());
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
        return historySheet(std::array{selection_.group()});
    }
    return scaling_ && !scaling_->lines.empty() ? std::optional(scalingSheet(*scaling_)) : std::nullopt;
}

void ChartPane::exportChart() {
    panel_->exportPlot(plotMaker()());
}

QString ChartPane::describe(const Digest& digest) const {
    const Run* run = selection_.snapshot()->find(digest);
    if (run == nullptr) {
        return {};
    }
    const auto context = shown_ == View::Scaling   ? run->group->workloadText()
                         : shown_ == View::History ? "observed " + run->record->observedAt.date()
                                                   : joined({run->group->title, run->group->setupLabel});
    return QStringList{shown(runLabel(*run)), shown(context),
                       toQt(joined({formatPrimary(*run), sourceLine(*run->record)})),
                       toQt(standingLine(*run))}
        .join('\n');
}

} // namespace ks
