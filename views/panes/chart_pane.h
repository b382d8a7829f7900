#pragma once

#include "models/analysis/scaling.h"
#include "models/items/selection.h"
#include "models/sheets/sheet.h"
#include "views/charts/plot_view.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QTabBar>
#include <QToolButton>

namespace ks {

/// The charts of the current selection, one at a time.
class ChartPane : public QWidget {
    Q_OBJECT
public:
    enum Tab { ScoreTab, RankingTab, HistoryTab, ScalingTab };

    explicit ChartPane(Selection& selection);

    void showTab(Tab tab) { tabs_->setCurrentIndex(tab); }
    /// The table that goes with the chart, where that is not the ranking.
    std::optional<Sheet> companionSheet() const;
    void exportChart();

signals:
    void companionChanged();

private:
    enum class View { Overview, Group, Ranking, History, Scaling };

    View wantedView() const;
    void refresh(Selection::Change change);
    /// Returns whether the cases or the axis are others than before.
    bool refreshScaling();
    Plot makePlot() const;
    void showControls();
    QString describe(const Digest& digest) const;

    Selection& selection_;
    QTabBar* tabs_;
    QButtonGroup* scopes_ = nullptr;
    QComboBox* axis_;
    QCheckBox* holdOthers_;
    QToolButton* resetZoom_;
    QToolButton* export_;
    PlotView* plot_;
    Legend* legend_;
    QLabel* note_;
    Tab chosenTab_ = ScoreTab; ///< A group without scores shows its ranking, and this comes back after it.
    View shown_ = View::Overview;
    ScalingChoice choice_;
    std::optional<Scaling> scaling_; ///< While it is shown.
    QString scalingSubject_;
};

} // namespace ks
