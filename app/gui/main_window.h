#pragma once

#include "models/session/board_updater.h"
#include "models/session/catalog_updater.h"
#include "models/session/folder_watcher.h"
#include "models/session/selection.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QSettings>

namespace ks {

class ImportQuestions;
class DetailsPane;
class FilterBar;
class Opener;
class PageStack;
class ProblemsPane;
class RunActions;
class StatusBar;

struct StartOptions {
    std::filesystem::path library;
    QStringList files;
    QString run;
    QString query;
};

/// Wires the library, the selection and the pages together.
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

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void addSampleNotice();
    void addPages();
    void addDocks();

    // In main_window_library.cpp.
    void addExportActions(QMenu* menu);
    void addLibraryMenu();
    void askForAddress(Setting setting, const QString& label);
    void chooseLibrary(QFileDialog::AcceptMode mode);
    void openLibrary(const std::filesystem::path& path);
    void showLibraryName();

    // In main_window_menus.cpp.
    void addFileMenu();
    void addGoMenu();
    void addHistoryActions(QMenu* menu);
    void addRunMenu();
    void addViewMenu();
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
    /// Leaves a page that has the room of the selected run.
    void makeRoomForRun();
    void goToRun(const QString& name);

    QSettings& settings_;
    LibrarySession library_;
    CatalogUpdater updater_{library_};
    BoardUpdater boards_{library_};
    FolderWatcher watcher_{library_};
    Selection selection_;
    QString wantedRun_; ///< From the command line; it waits for the library and for the files given with it.
    std::optional<Digest> rememberedRun_;
    QByteArray defaultState_;
    bool detailsWanted_ = true; ///< Before a page took its room.
    std::optional<Instant> catalogBeforeImport_;

    Opener* opener_;
    ImportQuestions* questions_;
    RunActions* runActions_ = nullptr;
    FilterBar* filterBar_ = nullptr;
    StatusBar* statusBar_ = nullptr;
    QToolBar* noticeBar_ = nullptr;
    QMenuBar* menus_ = nullptr;
    QMenu* recentMenu_ = nullptr;
    PageStack* pages_ = nullptr;
    DetailsPane* details_ = nullptr;
    ProblemsPane* problems_ = nullptr;
    QList<QDockWidget*> pageDocks_;
    QDockWidget* detailsDock_ = nullptr;
    QDockWidget* problemsDock_ = nullptr;
};

} // namespace ks
