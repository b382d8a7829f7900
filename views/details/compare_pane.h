#pragma once

#include "models/items/comparison_model.h"
#include "models/session/library_session.h"
#include "views/common/table_view.h"
#include "views/common/widgets.h"
#include "views/details/selection_pane.h"
#include "views/dialogs/run_actions.h"

#include <QCheckBox>

namespace ks {

/// The current run against its #1, or the chosen runs against the first: the answer, then the fields.
class ComparePane : public SelectionPane {
    Q_OBJECT
public:
    enum Mode { WithLeader, Chosen };

    ComparePane(Selection& selection, LibrarySession& library, RunActions& actions);
    void setMode(Mode mode);

signals:
    /// For the current run's problem on the leaderboard.
    void refreshWanted();

private:
    bool concerns(Selection::Change change) const override {
        return change.run || change.chosen || change.rankBy;
    }
    void showRun(const Run& run) override;
    std::optional<Comparison> comparisonFor(const Run& run) const;
    void showVerdict(const Comparison& comparison);
    void showOffers(const Comparison& comparison);
    void showFields(const Comparison& comparison);

    LibrarySession& library_;
    QButtonGroup* modes_ = nullptr;
    QPushButton* clear_;
    QLabel* headline_;
    QLabel* detail_;
    Banner* banner_;
    QPushButton* refresh_;
    QVBoxLayout* offers_;
    QCheckBox* differencesOnly_;
    ComparisonModel* model_;
    TableView* table_;
    /// The current run, and the other group's #1 that the user took in place of its own.
    std::optional<std::pair<Digest, Digest>> standIn_;
};

} // namespace ks
