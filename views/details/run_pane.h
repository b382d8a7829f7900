#pragma once

#include "models/session/library_session.h"
#include "views/details/report_view.h"
#include "views/details/selection_pane.h"
#include "views/dialogs/run_actions.h"

#include <QLabel>

namespace ks {

/// The current run: its figures, then every section of its page.
class RunPane : public SelectionPane {
    Q_OBJECT
public:
    RunPane(Selection& selection, LibrarySession& library, RunActions& actions);

signals:
    void manifestWanted();

private:
    bool concerns(Selection::Change change) const override { return change.run || change.notebook; }
    void showRun(const Run& run) override;

    LibrarySession& library_;
    QLabel* name_;
    QLabel* value_;
    QLabel* statistic_;
    QLabel* standing_;
    QLabel* source_;
    QLabel* distance_;
    QLabel* context_;
    QLabel* mismatch_;
    ReportView* report_;
};

} // namespace ks
