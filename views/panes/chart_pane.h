#pragma once

#include "models/items/selection.h"
#include "views/charts/plot_view.h"

#include <QButtonGroup>
#include <QLabel>
#include <QTabBar>
#include <QToolButton>

namespace ks {

/// The charts of the current selection, one at a time.
class ChartPane : public QWidget {
    Q_OBJECT
public:
    explicit ChartPane(Selection& selection);

private:
    enum Tab { ScoreTab, RankingTab };
    enum class View { Overview, Group, Ranking };

    View wantedView() const;
    void refresh(Selection::Change change);
    QString describe(const Digest& digest) const;

    Selection& selection_;
    QTabBar* tabs_;
    QButtonGroup* scopes_ = nullptr;
    QToolButton* resetZoom_;
    PlotView* plot_;
    Legend* legend_;
    QLabel* note_;
    Tab chosenTab_ = ScoreTab; ///< A group without scores shows its ranking, and this comes back after it.
    View shown_ = View::Overview;
};

} // namespace ks
