// The pages that take turns in the middle of the window, and their tabs beside the menus.
#include "app/gui/main_window.h"
#include "views/pages/changes_page.h"
#include "views/pages/notes_page.h"
#include "views/pages/openings_page.h"
#include "views/pages/standings_page.h"
#include "views/panes/chart_pane.h"
#include "views/panes/filter_bar.h"
#include "views/panes/groups_pane.h"
#include "views/panes/ranking_pane.h"

#include "views/common/on_demand.h"
#include "views/runner/runner_pane.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QSplitter>
#include <QStackedWidget>

namespace ks {

void MainWindow::addPages() {
    auto* top = new QWidget;
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins({});
    row->setSpacing(24);
    row->addWidget(menus_ = new QMenuBar, 0, Qt::AlignVCenter);
    row->addWidget(pageTabs_ = named(new QTabBar, "pages", tr("Pages")));
    row->addStretch();
    menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    pageTabs_->setDrawBase(false);
    pageTabs_->setUsesScrollButtons(false);
    pageTabs_->setFocusPolicy(Qt::TabFocus);
    setMenuWidget(top);
    setCentralWidget(pages_ = new QStackedWidget);

    splitter_ = new QSplitter(Qt::Vertical);
    splitter_->setChildrenCollapsible(false);
    // The chart hears of a change first, so that its table is never older than the ranking's heading.
    chart_ = new ChartPane(selection_, results_);
    splitter_->addWidget(ranking_ = new RankingPane(selection_, *runActions_));
    splitter_->addWidget(chart_);
    splitter_->setFocusProxy(ranking_);
    connect(chart_, &ChartPane::companionChanged, this,
            [this] { ranking_->showInstead(chart_->companionSheet()); });

    addPage(splitter_, tr("Groups"));
    addPageOnDemand(tr("Standings"), [this] { return new StandingsPage(selection_, library_); });
    addPageOnDemand(tr("Openings"), [this] { return new OpeningsPage(selection_); });
    changes_ = addPageOnDemand(tr("Changes"), [this] { return new ChangesPage(selection_, library_); });
    notes_ = addPageOnDemand(tr("Notes"), [this] { return new NotesPage(selection_, library_); });
    addResultsPage();
    addPage(runner_ = new runner::RunnerPane(selection_, library_, settings_, runActions_->rerun()),
            tr("Runner"));
    connect(runner_, &runner::RunnerPane::attentionWanted, this, [this] { showPage(runner_); });
    connect(runner_, &runner::RunnerPane::trialRequested, this, &MainWindow::showTrial);
    connect(pageTabs_, &QTabBar::currentChanged, this,
            [this](int index) { showPage(pages_->widget(index)); });
}

void MainWindow::addPage(QWidget* page, const QString& title) {
    pages_->addWidget(page);
    const int index = pageTabs_->addTab(title);
    pageTabs_->setTabToolTip(index, tr("Alt+%1").arg(index + 1));
}

QWidget* MainWindow::addPageOnDemand(const QString& title, const std::function<Page*()>& make) {
    auto* holder = new OnDemand<Page>([this, make] {
        Page* page = make();
        connect(page, &Page::groupWanted, this, &MainWindow::showGroup);
        return page;
    });
    addPage(holder, title);
    return holder;
}

void MainWindow::showGroup() {
    showPage(splitter_);
    ranking_->setFocus();
}

void MainWindow::showPage(QWidget* page) {
    if (page == pages_->currentWidget()) {
        return;
    }
    // The other pages list groups themselves, and need the room.
    if (pages_->currentWidget() == splitter_) {
        groupsWereShown_ = !groupsDock_->isHidden();
    }
    groupsDock_->setVisible(page == splitter_ && groupsWereShown_);
    if (page == resultsPage_) {
        detailsWereShown_ = !detailsDock_->isHidden();
        detailsDock_->hide();
    } else if (pages_->currentWidget() == resultsPage_ && detailsWereShown_) {
        detailsDock_->show();
    }
    pages_->setCurrentWidget(page);
    using enum FilterBar::Subject;
    filterBar_->setSubject(page == resultsPage_ ? Trials
                           : page == runner_    ? Nothing
                           : page == notes_     ? Runs
                                                : Rankings);
    pageTabs_->setCurrentIndex(pages_->currentIndex());
}

void MainWindow::focusResults() {
    if (pages_->currentWidget() != splitter_) {
        pages_->currentWidget()->setFocus();
        return;
    }
    groupsDock_->show();
    groups_->ensureSelection();
    groups_->setFocus();
}

} // namespace ks
