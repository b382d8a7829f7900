#pragma once

#include "models/session/library_session.h"
#include "models/session/selection.h"
#include "models/trials/trial_id.h"
#include "views/charts/plot_panel.h"
#include "views/common/sheet_view.h"

#include <QBoxLayout>

class QSplitter;

namespace ks {

/// What a tab of a trial is made of: the answer and its controls in one row, above a table beside its chart.
class TrialPane : public QWidget {
    Q_OBJECT
public:
    TrialPane(Selection& selection, LibrarySession& library);

    /// Lets go of the snapshot, until it is next given something to show.
    virtual void release();
    void exportTable() { table_->exportRows(); }
    void exportChart() { chart_->exportPlot(makePlot_ ? makePlot_() : Plot()); }

signals:
    void trialPicked(ks::TrialId id);
    void chartChanged(bool hasPoints);

protected:
    /// On a worker, so `make` must own all that it reads.
    void plot(std::function<Plot()> make, PlotView::Zoom zoom);
    bool plotting() const { return plotting_.pending(); }

    LibrarySession& library_;
    QLabel* headline_;
    SheetView* table_;
    PlotPanel* chart_;
    QWidget* chartSide_;
    QSplitter* halves_;
    QHBoxLayout* top_;
    QVBoxLayout* left_ = nullptr;
    QVBoxLayout* right_ = nullptr;

private:
    std::function<Plot()> makePlot_;
    PlotView::Zoom zoom_ = PlotView::Zoom::Reset; ///< For the plot that is on its way.
    LatestJob plotting_;
};

} // namespace ks
