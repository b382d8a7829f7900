#pragma once

#include "models/reports/sheets/problem_sheets.h"
#include "models/trials/trial_id.h"
#include "views/charts/plot_panel.h"
#include "views/common/code_view.h"
#include "views/common/sheet_view.h"

#include <QTabBar>

class QStackedWidget;

namespace ks {

/// What the tabs of a problem show.
struct ProblemContents {
    ProblemFactsPtr facts;
    Sheet trials;
    std::vector<TrialId> trialIds; ///< By the items of `trials`.
    Plot roofline;
    std::optional<std::string> reference;
};

/// A problem's cases, groups and trials beside its roofline, or its tensors beside its reference.
class ProblemTabs : public QWidget {
    Q_OBJECT
public:
    explicit ProblemTabs(Selection& selection);

    /// For another group of the same problem, `all` is false, and the tables that it doesn't change keep
    /// their place.
    void present(ProblemContents contents, bool all);
    /// Lets go of the snapshot.
    void release();
    void exportChart() { chart_->exportPlot(contents_.roofline); }

signals:
    /// The selected run's.
    void groupWanted();
    void trialWanted(ks::TrialId id);

private:
    enum Tab { CasesTab, DefinitionTab, GroupsTab, TrialsTab };

    SheetView& table() const { return *tables_.at(static_cast<std::size_t>(tabs_->currentIndex())); }
    QWidget* makeReferenceSide();
    void turn();

    ProblemContents contents_;
    QTabBar* tabs_;
    std::array<SheetView*, 4> tables_{};
    QLabel* note_;
    QToolButton* exportChart_;
    QStackedWidget* left_;
    QStackedWidget* right_;
    PlotPanel* chart_;
    CodeView* reference_;
    QLabel* referenceNote_;
};

} // namespace ks
