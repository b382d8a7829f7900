#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "app/gui/page_stack.h"
#include "models/formats/registry.h"
#include "models/session/qt_text.h"
#include "views/common/menu_parts.h"
#include "views/common/prompts.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/details/details_pane.h"
#include "views/dialogs/help_dialog.h"
#include "views/dialogs/run_actions.h"
#include "views/frame/filter_bar.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>

namespace ks {

void MainWindow::addFileMenu() {
    auto* menu = menus_->addMenu(tr("&File"));
    add(menu, "openFiles", tr("&Open files…"), QKeySequence::Open, [this] { opener_->chooseFiles(); });
    add(menu, "openFolder", tr("Open a &folder…"), tr("Ctrl+Shift+O"), [this] { opener_->chooseFolder(); });
    auto* formats = menu->addMenu(tr("Open &as one format"));
    formats->setToolTipsVisible(true);
    for (const Format* format : allFormats()) {
        const std::string name(format->name);
        add(formats, ("openAs-" + name).c_str(), sentenceOf(format->title).chopped(1) + "…", {},
            [this, name] { opener_->chooseFilesAs(name); })
            ->setToolTip(toQt(format->summary));
    }
    add(menu, "paste", tr("&Paste a run page or results"), QKeySequence::Paste, [this] { opener_->paste(); });
    menu->addSeparator();
    addExportActions(menu);
    menu->addSeparator();
    add(menu, "quit", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::addHistoryActions(QMenu* menu) {
    auto* back = add(menu, "back", tr("&Back"), QKeySequence::Back, [this] { selection_.goBack(); });
    auto* forward =
        add(menu, "forward", tr("&Forward"), QKeySequence::Forward, [this] { selection_.goForward(); });
    const auto followHistory = [this, back, forward] {
        back->setEnabled(selection_.canGoBack());
        forward->setEnabled(selection_.canGoForward());
    };
    followHistory();
    connect(&selection_, &Selection::changed, this, followHistory);
    filterBar_->insertActions(filterBar_->actions().front(), {back, forward});
    for (auto* action : {back, forward}) {
        const auto followTheme = [action] { action->setIcon(Theme::icon(action->objectName())); };
        followTheme();
        connect(&Theme::instance(), &Theme::changed, action, followTheme);
        filterBar_->widgetForAction(action)->setAccessibleName(action->iconText());
    }
}

void MainWindow::addGoMenu() {
    auto* menu = menus_->addMenu(tr("&Go"));
    menu->setToolTipsVisible(true);
    QList<QAction*> pageActions;
    for (auto section = Section::Published; const auto& kind : pages_->kinds()) {
        if (std::exchange(section, kind.section) != kind.section) {
            menu->addSeparator();
        }
        pageActions << add(menu, "", kind.title, tr("Alt+%1").arg(pageActions.size() + 1),
                           [this, name = kind.name] { pages_->go({name}); });
        pageActions.back()->setToolTip(kind.purpose);
    }
    makeExclusive(menu, pageActions, [this] { return pages_->currentIndex(); });

    menu->addSeparator();
    addHistoryActions(menu);
    add(menu, "goToRun", tr("To a &run…"), tr("Ctrl+G"), [this] {
        askForText(this, tr("Go to a run"),
                   tr("A digest's first 8 hex digits or more, a UUID or a permalink:"), {},
                   [this](const QString& name) { goToRun(name); });
    });
    auto* panes = menu->addMenu(tr("To a &pane"));
    for (Page* page : pages_->residents()) {
        page->addToPaneMenu(panes);
    }
    panes->addSeparator();
    for (const auto tab : {DetailsPane::RunTab, DetailsPane::ManifestTab, DetailsPane::CompareTab}) {
        add(panes, "", '&' + details_->tabText(tab), tr("Ctrl+%1").arg(4 + tab), [this, tab] {
            details_->showTab(tab);
            details_->currentWidget()->setFocus();
        });
    }

    menu->addSeparator();
    add(menu, "find", tr("&Search"), QKeySequence::Find, [this] {
        if (!filterBar_->isEnabled()) {
            pages_->turnToFirst();
        }
        filterBar_->focusSearch();
    });
    menu->addAction(filterBar_->saveSearchAction());
}

void MainWindow::addViewMenu() {
    auto* menu = menus_->addMenu(tr("&View"));
    auto* rankBy = menu->addMenu(tr("R&ank by"));
    makeExclusive(
        rankBy,
        {add(rankBy, "", tr("&Latency"), tr("Ctrl+7"), [this] { selection_.setRankBy(RankBy::Latency); }),
         add(rankBy, "", tr("&SOL score"), tr("Ctrl+8"), [this] { selection_.setRankBy(RankBy::Score); })},
        [this] { return selection_.rankBy(); });
    auto* themes = menu->addMenu(tr("&Theme"));
    const auto addTheme = [themes](const char* name, const QString& text, Theme::Mode mode) {
        return add(themes, name, text, {}, [mode] { Theme::instance().setMode(mode); });
    };
    makeExclusive(themes,
                  {addTheme("systemTheme", tr("As the &desktop"), Theme::Mode::System),
                   addTheme("lightTheme", tr("&Light"), Theme::Mode::Light),
                   addTheme("darkTheme", tr("Dar&k"), Theme::Mode::Dark)},
                  [] { return Theme::instance().mode(); });
    auto* panes = menu->addMenu(tr("Show &panes"));
    for (const auto* dock : pageDocks_ + QList{detailsDock_, problemsDock_}) {
        panes->addAction(dock->toggleViewAction());
    }
    add(menu, "resetLayout", tr("Reset the &layout"), {}, [this] {
        pages_->turnToFirst();
        settings_.remove("layout");
        restoreLayout();
    });
}

void MainWindow::addRunMenu() {
    auto* menu = menus_->addMenu(tr("&Run"));
    menu->addActions(runActions_->all());
    for (Page* page : pages_->residents()) {
        page->addToRunMenu(menu);
    }
}

void MainWindow::addHelpMenu() {
    auto* menu = menus_->addMenu(tr("&Help"));
    const auto addTopic = [this, menu](const char* name, const QString& text, const QString& keys,
                                       HelpTopic topic) {
        add(menu, name, text, keys, [this, topic] {
            pages_->makeAll(); // They have shortcuts to list.
            showHelp(this, *menus_, topic);
        });
    };
    addTopic("listShortcuts", tr("&Keyboard shortcuts"), tr("F1"), HelpTopic::Keyboard);
    addTopic("explainSolScore", tr("The &SOL score"), {}, HelpTopic::SolScore);
    addTopic("explainWords", tr("What the &words mean"), {}, HelpTopic::Words);
    menu->addSeparator();
    add(menu, "about", tr("&About Kernelscope"), {}, [this] {
        auto* box =
            new QMessageBox(QMessageBox::NoIcon, tr("About Kernelscope"),
                            "Kernelscope " + QApplication::applicationVersion(), QMessageBox::Close, this);
        box->setInformativeText(
            tr("An offline explorer for KernelIndex records. Each record keeps its source's terms, which the "
               "Run pane shows.\n\n"
               "This program links Qt Charts, and so comes under the GNU General Public License, version 3, "
               "with no warranty."));
        box->setIconPixmap(windowIcon().pixmap(64));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

} // namespace ks
