#pragma once

#include "models/catalog/scaling.h"
#include "models/reports/sheets/sheet.h"
#include "models/session/library_session.h"
#include "models/session/selection.h"
#include "views/charts/plot_panel.h"
#include "views/common/what_if_field.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QTabBar>
#include <QToolButton>

namespace ks {

/// The charts of the current selection, one at a time.
class ChartPane : public QWidget {
    Q_OBJECT
public:
    enum Tab { ScoreTab, RankingTab, HistoryTab, ScalingTab, RooflineTab };

    ChartPane(Selection& selection, LibrarySession& library);

    void showTab(Tab tab) { tabs_->setCurrentIndex(tab); }
    /// The table that goes with the chart, where that is not the ranking.
    std::optional<Sheet> companionSheet() const;
    void exportChart();

signals:
    void companionChanged();
    void trialPicked(ks::TrialId id);

private:
    enum class View { Overview, Group, Ranking, History, Scaling, Roofline };

    View wantedView() const;
    void refresh(Selection::Change change);
    /// Returns whether the cases or the axis are others than before.
    bool refreshScaling();
    /// It owns all that it reads, so that a worker can run it.
    std::function<Plot()> plotMaker() const;
    void showPlot(PlotView::Zoom zoom);
    void showControls();
    QString describe(const Digest& digest) const;

    Selection& selection_;
    LibrarySession& library_;
    QTabBar* tabs_;
    QButtonGroup* scopes_ = nullptr;
    QComboBox* axis_;
    QCheckBox* holdOthers_;
    QCheckBox* speedup_;

    QToolButton* export_;
    PlotPanel* panel_;
    WhatIfField* whatIf_;
    Tab chosenTab_ = ScoreTab; ///< A group without scores shows its ranking, and this comes back after it.
    View shown_ = View::Overview;
    ScalingChoice choice_;

    std::optional<Scaling> scaling_; ///< While it is shown.
    QString scalingSubject_;
    LatestJob plotting_;
    PlotView::Zoom zoom_ = PlotView::Zoom::Reset; ///< For the plot that is on its way.
};

} // namespace ks
