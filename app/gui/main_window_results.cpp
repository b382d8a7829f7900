// Wires the user's own results, and the leaderboard that they are set against.
#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "models/items/qt_text.h"
#include "views/common/on_demand.h"
#include "views/panes/chart_pane.h"
#include "views/panes/filter_bar.h"
#include "views/panes/ranking_pane.h"
#include "views/panes/status_bar.h"
#include "views/results/results_page.h"

#include <QSplitter>

namespace ks {

void MainWindow::addResultsPage() {
    resultsPage_ = new OnDemand<ResultsPage>([this] {
        auto* page =
            new ResultsPage({selection_, library_, results_, watcher_, boards_, filterBar_->trialField()});
        connect(page, &ResultsPage::filesWanted, opener_, &Opener::chooseFiles);
        connect(page, &ResultsPage::groupWanted, this, &MainWindow::showGroup);
        return page;
    });
    addPage(resultsPage_, tr("My results"));
    // It has the docks' room, so its own needs must not widen the window beside them.
    resultsPage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(chart_, &ChartPane::trialPicked, this, &MainWindow::showTrial);
    connect(ranking_, &RankingPane::refreshWanted, this, &MainWindow::refreshProblem);
    connect(&boards_, &BoardUpdater::problemFound, this, [this](const Problem& problem) {
        showProblems({&problem, 1});
    });
    connect(&watcher_, &FolderWatcher::imported, this, [this](const ImportReport& report) {
        statusBar_->announce(tr("Watched folder: %1").arg(toQt(report.summary())));
        showProblems(report.problems);
    });
}

void MainWindow::refreshProblem() {
    if (const auto name = selection_.group()->boardName()) {
        boards_.start(*name);
    }
}

void MainWindow::showTrial(TrialId id) {
    showPage(resultsPage_);
    resultsPage_->content().showTrial(id);
    resultsPage_->setFocus();
}

} // namespace ks
