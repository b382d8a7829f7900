#pragma once

#include "models/items/board_updater.h"
#include "models/items/catalog_updater.h"
#include "models/items/folder_watcher.h"
#include "models/items/own_results.h"
#include "models/items/selection.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QSettings>

class QSplitter;
class QStackedWidget;

namespace ks {

class ChartPane;
class ComparePane;
class FilterBar;
class GroupsPane;
template <class Content>
class OnDemand;
class Opener;
class Page;
class ProblemsPane;
class RankingPane;
class ResultsPage;
class RunActions;
class StatusBar;

namespace runner {
class RunnerPane;
}

struct StartOptions {
    std::filesystem::path library;
    QStringList files;
    QString run;
    QString query;
};

/// Wires the library, the selection and the panes together.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow(const StartOptions& options, QSettings& settings);
    ~MainWindow() override;

    const Selection& selection() const { return selection_; }
    const LibrarySession& library() const { return library_; }
    /// Whether any work in the background has yet to finish.
    bool busy() const {
        return library_.busy() || updater_.downloading() || boards_.downloading() || LatestJob::anyRunning();
    }
    /// On the page "My results", beside #1.
    void refreshProblem();
    void showTrial(TrialId id);

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    enum DetailTab { RunTab, ManifestTab, CompareTab };

    void addSampleNotice();

    void addDocks();
    QDockWidget* addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area);

    // In main_window_pages.cpp.
    void addPages();
    void addPage(QWidget* page, const QString& title);
    QWidget* addPageOnDemand(const QString& title, const std::function<Page*()>& make);
    void showGroup();
    void showPage(QWidget* page);
    void focusResults();

    // In main_window_results.cpp.
    void addResultsPage();

    // In main_window_library.cpp.
    void addExportActions(QMenu* menu);
    void exportTable();
    void addLibraryMenu();
    void askForAddress(Setting setting, const QString& label);
    void chooseLibrary(QFileDialog::AcceptMode mode);
    void openLibrary(const std::filesystem::path& path);
    void showLibraryName();

    // In main_window_menus.cpp.
    void addFileMenu();
    void addViewMenu();
    void addRunMenu();
    void addHelpMenu();

    // In main_window_settings.cpp.
    void restoreTheme();
    void restoreSettings();
    void restoreLayout();
    void saveSettings();

    void adoptContents();
    void finishImport(const ImportReport& report);
    void showRankedProblem(const std::string& problem);
    void showProblems(std::span<const Problem> problems);
    void showDetail(DetailTab tab);
    void goToRun(const QString& name);

    QSettings& settings_;
    LibrarySession library_;
    CatalogUpdater updater_{library_};
    BoardUpdater boards_{library_};
    FolderWatcher watcher_{library_};
    OwnResults results_{library_};
    Selection selection_;
    QString wantedRun_; ///< From the command line; it waits for the library and for the files given with it.
    std::optional<Digest> rememberedRun_;
    QByteArray defaultState_;
    bool groupsWereShown_ = true;  ///< When their page was last in view.
    bool detailsWereShown_ = true; ///< Before "My results" took their room.
    std::optional<Instant> catalogBeforeImport_;

    Opener* opener_;
    RunActions* runActions_ = nullptr;
    FilterBar* filterBar_ = nullptr;
    StatusBar* statusBar_ = nullptr;
    QToolBar* noticeBar_ = nullptr;
    QMenuBar* menus_ = nullptr;
    QMenu* recentMenu_ = nullptr;
    QTabBar* pageTabs_ = nullptr;
    QStackedWidget* pages_ = nullptr;
    QSplitter* splitter_ = nullptr; ///< The Groups page.
    QWidget* changes_ = nullptr;
    QWidget* notes_ = nullptr;
    runner::RunnerPane* runner_ = nullptr;
    OnDemand<ResultsPage>* resultsPage_ = nullptr;
    ChartPane* chart_ = nullptr;
    RankingPane* ranking_ = nullptr;
    GroupsPane* groups_ = nullptr;
    QTabWidget* details_ = nullptr;
    ComparePane* compare_ = nullptr;
    ProblemsPane* problems_ = nullptr;
    QDockWidget* groupsDock_ = nullptr;
    QDockWidget* detailsDock_ = nullptr;
    QDockWidget* problemsDock_ = nullptr;
};

} // namespace ks
