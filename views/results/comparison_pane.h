#pragma once

#include "models/trials/progress.h"
#include "views/results/comparison_request.h"
#include "views/results/trial_pane.h"

#include <QButtonGroup>
#include <QComboBox>

namespace ks {

class DiffView;
struct Assessment;
struct TrialComparison;

/// One trial against another: the cases that moved, beside what changed or their chart.
class ComparisonPane : public TrialPane {
    Q_OBJECT
public:
    ComparisonPane(Selection& selection, LibrarySession& library);

    /// Against the one that was asked for, or chosen before in this story; else the pinned or the previous
    /// one.
    void present(std::shared_ptr<const Assessment> assessment, ProgressPtr progress, std::size_t current);
    void release() override;
    /// It holds while that trial is shown.
    void ask(const ComparisonRequest& request) { asked_ = request; }

private:
    void fill();
    /// Lists the versions near the current one, and returns the one to compare with.
    std::optional<TrialId> offer();
    void showSide();
    void showCase(std::optional<std::size_t> item);

    std::shared_ptr<const Assessment> assessment_;
    ProgressPtr progress_;
    std::size_t current_ = 0;
    std::shared_ptr<const TrialComparison> comparison_;
    std::optional<ComparisonRequest> asked_;
    std::optional<TrialId> chosen_;
    std::vector<TrialId> others_;
    std::optional<bool> chartChosen_; ///< Until the user chooses, the chart is shown where nothing changed.
    bool anyChange_ = false;
    LatestJob diffing_;

    QComboBox* other_;
    QButtonGroup* side_ = nullptr;
    QLabel* diffSummary_;
    DiffView* diff_;
};

} // namespace ks
