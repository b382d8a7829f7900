#pragma once

#include "models/trials/progress.h"
#include "views/results/comparison_request.h"
#include "views/results/trial_pane.h"

#include <QButtonGroup>
#include <QComboBox>

namespace ks {

class CaseHeatmap;

/// A problem's story: its versions with their changes, as a table, a chart and a heatmap.
class VersionsPane : public TrialPane {
    Q_OBJECT
public:
    VersionsPane(Selection& selection, LibrarySession& library);

    void present(const ProgressPtr& progress, std::size_t current);
    void release() override;

signals:
    void comparisonWanted(const ks::ComparisonRequest& request);

private:
    void fillChart(PlotView::Zoom zoom);
    void fillHeatmap();

    ProgressPtr progress_;
    std::size_t current_ = 0;
    std::optional<Baseline>
        chosenBaseline_; ///< Until the user chooses, it is the pinned one or the previous.
    QButtonGroup* axis_ = nullptr;
    QComboBox* baseline_;
    QLabel* heatmapTitle_;
    CaseHeatmap* heatmap_;
};

} // namespace ks
