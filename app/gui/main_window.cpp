#include "app/gui/main_window.h"

#include "app/gui/opener.h"
#include "models/items/qt_text.h"
#include "models/search/run_name.h"
#include "views/common/theme.h"
#include "views/panes/compare_pane.h"
#include "views/panes/filter_bar.h"
#include "views/panes/groups_pane.h"
#include "views/panes/manifest_pane.h"
#include "views/panes/problems_pane.h"
#include "views/panes/ranking_pane.h"
#include "views/panes/run_pane.h"
#include "views/panes/status_bar.h"

#include "views/common/on_demand.h"
#include "views/runner/runner_pane.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMouseEvent>
#include <QSplitter>
#include <QTabWidget>

namespace ks {

MainWindow::MainWindow(const StartOptions& options, QSettings& settings)
    : settings_(settings), library_(options.library), wantedRun_(options.run),
      opener_(new Opener(library_, this)) {
    Theme::instance();
    setFont(QApplication::font()); // First, as panes measure themselves by it.
    setWindowTitle("Kernelscope");
    setWindowIcon(Theme::icon("kernelscope"));
    runActions_ = new RunActions(selection_, library_, this);
    addToolBar(filterBar_ = new FilterBar(selection_, library_, this));
    setStatusBar(statusBar_ = new StatusBar(library_, updater_, boards_));
    addSampleNotice();
    addPages();
    addDocks();
    addFileMenu();
    addLibraryMenu();
    addViewMenu();
    addRunMenu();
    addHelpMenu();
    opener_->takeDrops();

    connect(&library_, &LibrarySession::contentsChanged, this, &MainWindow::adoptContents);
    connect(&library_, &LibrarySession::importFinished, this, &MainWindow::finishImport);
    connect(&library_, &LibrarySession::importStarted, this,
            [this] { catalogBeforeImport_ = library_.snapshot()->catalogDate(); });
    const auto showProblem = [this](const Problem& problem) { showProblems({&problem, 1}); };
    connect(&library_, &LibrarySession::problemFound, this, showProblem);
    connect(&updater_, &CatalogUpdater::problemFound, this, showProblem);
    connect(opener_, &Opener::runNamed, this, &MainWindow::goToRun);
    connect(opener_, &Opener::announced, statusBar_, &StatusBar::announce);
    connect(runActions_, &RunActions::announced, statusBar_, &StatusBar::announce);
    connect(&filterBar_->field(), &SearchField::recordsPasted, opener_, &Opener::paste);
    connect(&filterBar_->field(), &SearchField::resultsWanted, this, &MainWindow::focusResults);

    // Only now: under a style sheet, each widget is styled again whenever an ancestor gets a parent.
    restoreTheme();
    restoreSettings();
    groups_->setEmptyText(tr("Opening the library…"));
    groups_->setFocus();
    filterBar_->setQuery(options.query);
    opener_->openPaths(options.files);
}

MainWindow::~MainWindow() {
    // The search field refers to overlays that are children of the window, and the panes to the library and
    // the selection, which as members would go first.
    hide();
    delete filterBar_;
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::addSampleNotice() {
    auto* notice = new Banner("sampleNotice", Banner::Kind::Info);
    notice->setText(tr("Your library is empty, so this is a sample: two published runs and some fictional "
                       "groups. Download the catalog, or drop or paste an export or a run page."));
    auto* download = makeButton("getCatalog", tr("Download the catalog"));
    download->setToolTip(tr("Gets KernelIndex's newest export, checks it and imports it"));
    auto* open = makeButton("openFromNotice", tr("Open files…"));
    setRole(download, "primary");
    notice->keepOnOneLine();
    notice->addButton(download);
    notice->addButton(open);
    connect(download, &QPushButton::clicked, &updater_, &CatalogUpdater::start);
    connect(open, &QPushButton::clicked, opener_, &Opener::chooseFiles);
    noticeBar_ = named(new QToolBar, "noticeBar", tr("Library notice"));
    noticeBar_->setMovable(false);
    noticeBar_->toggleViewAction()->setVisible(false);
    notice->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    noticeBar_->addWidget(notice);
    addToolBarBreak();
    addToolBar(noticeBar_);
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* content,
                                 Qt::DockWidgetArea area) {
    auto* dock = named(new QDockWidget(title), name, title);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addDocks() {
    auto* run = new RunPane(selection_, library_, *runActions_);
    details_ = named(new QTabWidget, "details", tr("The selected run"));
    details_->tabBar()->setAccessibleName(details_->accessibleName());
    details_->tabBar()->setUsesScrollButtons(false);
    details_->setAttribute(Qt::WA_StyledBackground);
    details_->addTab(run, tr("Run"));
    details_->addTab(
        new OnDemand<ManifestPane>([this] { return new ManifestPane(selection_, library_, *runActions_); }),
        tr("Manifest"));
    details_->addTab(compare_ = new ComparePane(selection_, library_, *runActions_), tr("Compare"));

    groupsDock_ = addDock("groupsDock", tr("Comparison groups"), groups_ = new GroupsPane(selection_),
                          Qt::LeftDockWidgetArea);
    detailsDock_ = addDock("detailsDock", tr("Selected run"), details_, Qt::RightDockWidgetArea);
    problemsDock_ =
        addDock("problemsDock", tr("Problems"), problems_ = new ProblemsPane, Qt::BottomDockWidgetArea);
    problemsDock_->hide();

    const auto compareAs = [this](ComparePane::Mode mode) {
        compare_->setMode(mode);
        showDetail(CompareTab);
    };
    connect(compare_, &ComparePane::refreshWanted, this, &MainWindow::refreshProblem);
    connect(run, &RunPane::manifestWanted, this, [this] { showDetail(ManifestTab); });
    connect(runActions_->compareWithLeader(), &QAction::triggered, this,
            [=] { compareAs(ComparePane::WithLeader); });
    connect(runActions_->compareChosen(), &QAction::triggered, this, [=] { compareAs(ComparePane::Chosen); });
    connect(&selection_, &Selection::changed, this, [this, compareAs](Selection::Change change) {
        if (!change.chosen || change.snapshot) {
            return;
        }
        const auto count = selection_.chosen().size();
        if (count >= 2) {
            compareAs(ComparePane::Chosen);
        }
        if (count == 0) {
            compare_->setMode(ComparePane::WithLeader);
        }
        statusBar_->announce(
            count == 1 ? tr("One run is chosen. Tick another, in any group, to compare them.") : QString());
    });
}

void MainWindow::adoptContents() {
    noticeBar_->setVisible(library_.state() == LibrarySession::State::Sample);
    groups_->setEmptyText(
        tr("The library can't be opened; Problems says why. The Library menu opens another."));
    showLibraryName();
    selection_.setSnapshot(library_.snapshot(), library_.notebook());
    if (!wantedRun_.isEmpty() && !library_.importing()) {
        goToRun(std::exchange(wantedRun_, {}));
    }
    const auto remembered = std::exchange(rememberedRun_, {});
    if (selection_.run() == nullptr && remembered && filterBar_->field().text().isEmpty()) {
        selection_.select(*remembered);
    }
    if (selection_.run() == nullptr) {
        groups_->ensureSelection();
    }
}

void MainWindow::finishImport(const ImportReport& report) {
    showProblems(report.problems);
    if (!wantedRun_.isEmpty() && !library_.importing()) {
        goToRun(std::exchange(wantedRun_, {}));
    } else if (report.trials.last) {
        showTrial(*report.trials.last);
    } else if (report.runToShow) {
        // Replies on the problem in view leave the selection where it is.
        const Run* brought = selection_.snapshot()->find(*report.runToShow);
        if (report.problemsRead == 0 || brought == nullptr || selection_.run() == nullptr ||
            brought->group->boardName() != selection_.group()->boardName()) {
            selection_.select(*report.runToShow);
        }
        // A dropped run is shown, but "My results" stays for the problem that it has just refreshed.
        if (report.problemsRead == 0 && resultsPage_->isVisible()) {
            showPage(splitter_);
        }
    } else if (report.lastRanked) {
        showRankedProblem(*report.lastRanked);
    } else if (catalogBeforeImport_ && catalogBeforeImport_ != library_.snapshot()->catalogDate()) {
        showPage(changes_);
    }
}

void MainWindow::showRankedProblem(const std::string& problem) {
    if (selection_.group() != nullptr && selection_.group()->boardName() == problem) {
        return;
    }
    const auto groups = selection_.snapshot()->groups();
    const auto ranked = std::ranges::find_if(groups, [&](const Group& group) {
        return group.ranking != nullptr && group.ranking->problem == problem;
    });
    if (ranked != groups.end()) {
        selection_.selectGroup(*ranked);
    }
}

void MainWindow::showProblems(std::span<const Problem> problems) {
    if (problems.empty()) {
        return;
    }
    problems_->model().add(problems);
    problemsDock_->show();
}

void MainWindow::showDetail(DetailTab tab) {
    if (resultsPage_->isVisible()) {
        showPage(splitter_);
    }
    detailsDock_->show();
    details_->setCurrentIndex(tab);
}

void MainWindow::goToRun(const QString& name) {
    if (const auto run = findRun(*selection_.snapshot(), name.toStdString())) {
        selection_.select((*run)->digest());
    } else {
        showProblems(std::array{Problem{.file = "Go to run", .message = run.error()}});
    }
}

bool MainWindow::event(QEvent* event) {
    if (event->type() != QEvent::StatusTip) {
        return QMainWindow::event(event);
    }
    // Menus send empty ones.
    if (const auto message = static_cast<QStatusTipEvent*>(event)->tip(); !message.isEmpty()) {
        statusBar_->announce(message);
    }
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!runner_->mayClose()) {
        event->ignore();
        return;
    }
    saveSettings();
    QMainWindow::closeEvent(event);
}

void MainWindow::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::BackButton) {
        selection_.goBack();
    }
    if (event->button() == Qt::ForwardButton) {
        selection_.goForward();
    }
    QMainWindow::mousePressEvent(event);
}

} // namespace ks
