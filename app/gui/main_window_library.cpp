// The Library menu, and the part of the File menu that takes things out.
#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "app/gui/page_stack.h"
#include "models/base/address.h"
#include "models/library/setting_store.h"
#include "models/session/qt_text.h"
#include "views/common/menu_parts.h"
#include "views/common/prompts.h"
#include "views/common/widgets.h"
#include "views/dialogs/hardware_dialogs.h"
#include "views/dialogs/library_dialog.h"
#include "views/dialogs/note_dialog.h"
#include "views/publishing/publish_menu.h"

#include <QMenuBar>

namespace ks {

void MainWindow::addExportActions(QMenu* menu) {
    add(menu, "exportTable", tr("Export the &table…"), tr("Ctrl+E"),
        [this] { pages_->current().exportTable(); });
    add(menu, "exportChart", tr("Export the &chart…"), tr("Ctrl+Shift+E"), [this] {
        if (!pages_->current().exportChart()) {
            pages_->turnToFirst();
            pages_->current().exportChart();
        }
    });
    addPublishMenu(menu, selection_, library_, [this]() -> Page& { return pages_->current(); });
    auto* bundles = menu->addMenu(tr("Export a &bundle of"));
    const auto addBundle = [this, bundles](const char* name, const QString& text, auto runs) {
        auto* action = add(bundles, name, text, {}, [this, runs] { exportBundle(this, library_, runs()); });
        action->setEnabled(false);
        connect(bundles, &QMenu::aboutToShow, action, [action, text, runs] {
            const auto count = std::ssize(runs());
            action->setEnabled(count > 0);
            action->setText(text + '\t' + toQt(counted(count, "run")));
        });
    };
    using Runs = std::vector<const Run*>;
    addBundle("bundleRun", tr("This &run…"),
              [this] { return selection_.run() != nullptr ? Runs{selection_.run()} : Runs(); });
    addBundle("bundleChosen", tr("The &chosen runs…"), [this] { return selection_.chosen(); });
    addBundle("bundleGroup", tr("This &group…"),
              [this] { return selection_.group() != nullptr ? selection_.group()->runs : Runs(); });
    addBundle("bundleSearch", tr("What the &search selects…"), [this] { return selection_.matches().runs; });
    auto* notes = add(menu, "exportNotes", tr("Export all &notes…"), {},
                      [this] { exportNotes(this, selection_.notebook().notes); });
    connect(&selection_, &Selection::changed, notes,
            [this, notes] { notes->setEnabled(!selection_.notebook().notes.empty()); });
}

void MainWindow::addLibraryMenu() {
    auto* menu = menus_->addMenu(tr("&Library"));
    add(menu, "downloadCatalog", tr("&Download the catalog"), tr("Ctrl+U"), [this] { updater_.start(); });
    add(menu, "refreshAll", tr("Re&fresh all the leaderboard's problems"), {},
        [this] { boards_.startAll(); });
    auto* addresses = menu->addMenu(tr("Download &addresses"));
    add(addresses, "catalogAddress", tr("The &catalog…"), {}, [this] {
        askForAddress(Setting::CatalogAddress,
                      tr("The address of the catalog's latest.json. Leave it empty for KernelIndex's own."));
    });
    add(addresses, "leaderboardAddress", tr("The &leaderboard…"), {}, [this] {
        askForAddress(
            Setting::LeaderboardAddress,
            tr("The address of the SOL-ExecBench leaderboard's API. Leave it empty for NVIDIA's own."));
    });
    add(addresses, "siteAddress", tr("&Source code…"), {}, [this] {
        askForAddress(Setting::SiteAddress, tr("The address of the site that serves runs' source code. Leave "
                                               "it empty for KernelIndex's own."));
    });
    menu->addSeparator();
    add(menu, "showGpus", tr("&GPUs and their peaks…"), {}, [this] { showGpus(this, library_, selection_); });
    add(menu, "showImports", tr("What was &imported…"), {},
        [this] { showImports(this, library_, selection_); });
    add(menu, "openAgain", tr("Bring back removed &trials…"), {}, [this] { opener_->chooseFilesAgain(); });
    menu->addSeparator();
    add(menu, "backUp", tr("&Back up…"), {}, [this] { backUpLibrary(this, library_); });
    add(menu, "openLibrary", tr("&Open another library…"), {},
        [this] { chooseLibrary(QFileDialog::AcceptOpen); });
    add(menu, "newLibrary", tr("&New library…"), {}, [this] { chooseLibrary(QFileDialog::AcceptSave); });
    recentMenu_ = menu->addMenu(tr("&Recent libraries"));
    recentMenu_->setEnabled(false);
}

void MainWindow::askForAddress(Setting setting, const QString& label) {
    askForText(this, tr("Address"), label, toQt(selection_.notebook().setting(setting).value_or("")),
               [this, setting](const QString& text) {
                   const auto address = text.trimmed().toStdString();
                   if (const auto fault = address.empty() ? std::nullopt : addressFault(address)) {
                       showFailure(this, tr("The address was not changed."), {.message = *fault});
                       return;
                   }
                   // The default is not written down, so that it follows later releases.
                   const auto value = address.empty() || address == Notebook().setting(setting)
                                          ? std::nullopt
                                          : std::optional(address);
                   library_.perform([setting, value](Library& library) {
                       return library.settings().change(setting, value);
                   });
               });
}

void MainWindow::chooseLibrary(QFileDialog::AcceptMode mode) {
    const bool isNew = mode == QFileDialog::AcceptSave;
    auto* dialog = named(new QFileDialog(this, isNew ? tr("New library") : tr("Open a library"),
                                         QFile::decodeName(library_.path().parent_path().c_str())),
                         "libraryChooser", tr("The library's file"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(mode);
    dialog->setFileMode(isNew ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    dialog->setDefaultSuffix(isNew ? "sqlite" : "");
    dialog->setOption(QFileDialog::DontConfirmOverwrite); // One that exists is opened, never replaced.
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& file) { openLibrary(pathOf(file)); });
    dialog->open();
}

void MainWindow::openLibrary(const std::filesystem::path& path) {
    updater_.cancel();
    boards_.cancel();
    library_.open(path);
}

/// In the title, and among the recent ones.
void MainWindow::showLibraryName() {
    std::error_code unknown;
    const auto file = QFile::decodeName(std::filesystem::absolute(library_.path(), unknown).c_str());
    auto recent = settings_.value("recentLibraries").toStringList();
    if (recent.value(0) != file && library_.state() != LibrarySession::State::Unavailable) {
        recent.removeAll(file);
        recent = QStringList{file} + recent.mid(0, 7);
        settings_.setValue("recentLibraries", recent);
    }
    recentMenu_->clear();
    for (const auto& other : std::as_const(recent)) {
        if (other != file && QFile::exists(other)) {
            recentMenu_->addAction(menuText(other.toStdString()), this,
                                   [this, other] { openLibrary(pathOf(other)); });
        }
    }
    recentMenu_->setEnabled(!recentMenu_->isEmpty());
    setWindowTitle(library_.path() == Library::defaultPath()
                       ? "Kernelscope"
                       : shown(library_.path().filename().string()) + " — Kernelscope");
}

} // namespace ks
