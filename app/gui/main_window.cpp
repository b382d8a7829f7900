#include "app/gui/main_window.h"

#include "app/gui/import_questions.h"
#include "app/gui/opener.h"
#include "app/gui/page_list.h"
#include "app/gui/page_stack.h"
#include "models/search/run_name.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/details/details_pane.h"
#include "views/dialogs/run_actions.h"
#include "views/frame/filter_bar.h"
#include "views/frame/problems_pane.h"
#include "views/frame/status_bar.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMouseEvent>

namespace ks {

MainWindow::MainWindow(const StartOptions& options, QSettings& settings)
    : settings_(settings), library_(options.library), wantedRun_(options.run),
      opener_(new Opener(library_, this)), questions_(new ImportQuestions(library_, this)) {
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
    addGoMenu();
    addRunMenu();
    addViewMenu();
    addHelpMenu();
    opener_->takeDrops();

    connect(&library_, &LibrarySession::contentsChanged, this, &MainWindow::adoptContents);
    connect(&library_, &LibrarySession::importFinished, this, &MainWindow::finishImport);
    connect(&library_, &LibrarySession::importStarted, this,
            [this] { catalogBeforeImport_ = library_.snapshot()->catalogDate(); });
    const auto showProblem = [this](const Problem& problem) { showProblems({&problem, 1}); };
    connect(&library_, &LibrarySession::problemFound, this, showProblem);
    connect(&updater_, &CatalogUpdater::problemFound, this, showProblem);
    connect(&boards_, &BoardUpdater::problemFound, this, showProblem);
    connect(&watcher_, &FolderWatcher::imported, this, [this](const ImportReport& report) {
        statusBar_->announce(tr("Watched folder: %1").arg(toQt(report.summary())));
        showProblems(report.problems);
        questions_->askAboutTables(report);
    });
    connect(opener_, &Opener::runNamed, this, &MainWindow::goToRun);
    connect(opener_, &Opener::announced, statusBar_, &StatusBar::announce);
    connect(runActions_, &RunActions::announced, statusBar_, &StatusBar::announce);
    connect(&filterBar_->field(), &SearchField::recordsPasted, opener_, &Opener::paste);
    connect(&filterBar_->field(), &SearchField::resultsWanted, this,
            [this] { pages_->current().focusResults(); });

    // Only now: under a style sheet, each widget is styled again whenever an ancestor gets a parent.
    restoreTheme();
    restoreSettings();
    pageDocks_.front()->widget()->setFocus();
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

void MainWindow::addPages() {
    pages_ = new PageStack(allPages(), {selection_, library_, watcher_, boards_, *runActions_, settings_,
                                        filterBar_->trialField()});
    auto* top = new QWidget;
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins({});
    row->setSpacing(8);
    row->addWidget(menus_ = new QMenuBar, 0, Qt::AlignVCenter);
    row->addWidget(&pages_->tabs());
    row->addStretch();
    menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setMenuWidget(top);
    setCentralWidget(pages_);

    connect(pages_, &PageStack::filesWanted, opener_, &Opener::chooseFiles);
    connect(pages_, &PageStack::subjectChanged, filterBar_, &FilterBar::setSubject);
    connect(runActions_->showProblem(), &QAction::triggered, this, [this] {
        pages_->go({.page = pages::problems, .problem = selection_.group()->operation.copy()});
    });
    connect(pages_, &PageStack::turning, this, [this](const PageKind& from, const PageKind& to) {
        detailsWanted_ =
            from.showsSelectedRun ? !detailsDock_->isHidden() : detailsWanted_ || !detailsDock_->isHidden();
        detailsDock_->setVisible(to.showsSelectedRun && detailsWanted_);
        filterBar_->setSubject(to.subject);
    });
}

void MainWindow::addDocks() {
    for (const Page* page : pages_->residents()) {
        if (auto* dock = page->dock()) {
            addDockWidget(Qt::LeftDockWidgetArea, pageDocks_.emplace_back(dock));
        }
    }
    details_ = new DetailsPane(selection_, library_, *runActions_);
    addDockWidget(Qt::RightDockWidgetArea,
                  detailsDock_ = makeDock("detailsDock", tr("Selected run"), details_));
    problems_ = new ProblemsPane;
    addDockWidget(Qt::BottomDockWidgetArea,
                  problemsDock_ = makeDock("problemsDock", tr("Messages"), problems_));
    problemsDock_->hide();

    connect(details_, &DetailsPane::announced, statusBar_, &StatusBar::announce);
    connect(details_, &DetailsPane::attentionWanted, this, [this] {
        makeRoomForRun();
        detailsDock_->show();
    });
    connect(details_, &DetailsPane::refreshWanted, this, [this] {
        if (const auto name = selection_.group()->boardName()) {
            boards_.start(*name);
        }
    });
}

void MainWindow::adoptContents() {
    noticeBar_->setVisible(library_.state() == LibrarySession::State::Sample);
    showLibraryName();
    selection_.setSnapshot(library_.snapshot(), library_.notebook());
    if (!wantedRun_.isEmpty() && !library_.importing()) {
        goToRun(std::exchange(wantedRun_, {}));
    }
    const auto remembered = std::exchange(rememberedRun_, {});
    if (selection_.run() == nullptr && remembered && filterBar_->field().text().isEmpty()) {
        selection_.select(*remembered);
    }
    for (Page* page : pages_->residents()) {
        page->libraryChanged();
    }
}

void MainWindow::finishImport(const ImportReport& report) {
    showProblems(report.problems);
    if (!wantedRun_.isEmpty() && !library_.importing()) {
        goToRun(std::exchange(wantedRun_, {}));
    } else if (report.trials.last) {
        pages_->go({pages::results, report.trials.last});
    } else if (report.runToShow) {
        // Replies on the problem in view leave the selection where it is.
        const Run* brought = selection_.snapshot()->find(*report.runToShow);
        if (report.problemsRead == 0 || brought == nullptr || selection_.run() == nullptr ||
            brought->group->boardName() != selection_.group()->boardName()) {
            selection_.select(*report.runToShow);
        }
        // A dropped run is shown, but "My results" stays for the problem that it has just refreshed.
        if (report.problemsRead == 0) {
            makeRoomForRun();
        }
    } else if (!report.defined.empty()) {
        pages_->go({.page = pages::problems,
                    .problem = report.defined.size() == 1 ? std::optional(report.defined.begin()->first)
                                                          : std::nullopt});
    } else if (report.lastRanked) {
        showRankedProblem(*report.lastRanked);
    } else if (catalogBeforeImport_ && catalogBeforeImport_ != library_.snapshot()->catalogDate()) {
        pages_->turnTo(pages::changes);
    }
    questions_->askAboutTables(report);
    questions_->askAboutTrials(report);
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

void MainWindow::makeRoomForRun() {
    if (!pages_->currentKind().showsSelectedRun) {
        pages_->turnToFirst();
    }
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
    if (!std::ranges::all_of(pages_->residents(), &Page::mayClose)) {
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
