#include "app/gui/main_window.h"
#include "app/gui/menu_parts.h"
#include "app/gui/opener.h"
#include "views/common/on_demand.h"
#include "views/common/prompts.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/dialogs/help_dialog.h"
#include "views/panes/chart_pane.h"
#include "views/panes/filter_bar.h"
#include "views/panes/groups_pane.h"
#include "views/panes/ranking_pane.h"
#include "views/results/results_page.h"
#include "views/runner/runner_pane.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabWidget>

namespace ks {

void MainWindow::addFileMenu() {
    auto* menu = menus_->addMenu(tr("&File"));
    add(menu, "openFiles", tr("&Open files…"), QKeySequence::Open, [this] { opener_->chooseFiles(); });
    add(menu, "openFolder", tr("Open a &folder…"), tr("Ctrl+Shift+O"), [this] { opener_->chooseFolder(); });
    add(menu, "paste", tr("&Paste a run page or records"), QKeySequence::Paste, [this] { opener_->paste(); });
    menu->addSeparator();
    addExportActions(menu);
    menu->addSeparator();
    add(menu, "quit", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::addViewMenu() {
    auto* menu = menus_->addMenu(tr("&View"));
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

    menu->addSeparator();
    add(menu, "find", tr("&Search"), QKeySequence::Find, [this] {
        if (!filterBar_->isEnabled()) {
            showGroup();
        }
        filterBar_->focusSearch();
    });
    menu->addAction(filterBar_->saveSearchAction());
    auto* pages = menu->addMenu(tr("Pag&e"));
    QList<QAction*> pageActions;
    for (int index = 0; index < pages_->count(); ++index) {
        pageActions << add(pages, "", pageTabs_->tabText(index), tr("Alt+%1").arg(index + 1), [this, index] {
            showPage(pages_->widget(index));
            pages_->currentWidget()->setFocus();
        });
    }
    makeExclusive(pages, pageActions, [this] { return pages_->currentIndex(); });

    menu->addSeparator();
    const auto addFocus = [this, menu](const char* name, const QString& text, const QString& keys,
                                       QWidget* pane) {
        add(menu, name, text, keys, [this, pane] {
            showPage(splitter_);
            groupsDock_->setVisible(groupsDock_->isVisible() || pane == groups_);
            pane->setFocus();
        });
    };
    addFocus("focusGroups", tr("&Groups"), tr("Ctrl+1"), groups_);
    addFocus("focusRanking", tr("Ran&king"), tr("Ctrl+2"), ranking_);
    addFocus("focusChart", tr("C&hart"), tr("Ctrl+3"), chart_);
    for (const auto tab : {RunTab, ManifestTab, CompareTab}) {
        add(menu, "", '&' + details_->tabText(tab), tr("Ctrl+%1").arg(4 + tab), [this, tab] {
            showDetail(tab);
            details_->currentWidget()->setFocus();
        });
    }

    menu->addSeparator();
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
    auto* panes = menu->addMenu(tr("&Panes"));
    panes->addActions({groupsDock_->toggleViewAction(), detailsDock_->toggleViewAction(),
                       problemsDock_->toggleViewAction()});
    add(menu, "resetLayout", tr("Reset the &layout"), {}, [this] {
        showPage(splitter_);
        settings_.remove("layout");
        restoreLayout();
    });
}

void MainWindow::addRunMenu() {
    auto* menu = menus_->addMenu(tr("&Run"));
    menu->addActions(runActions_->all());
    menu->insertAction(runActions_->addNote(), runner_->againAction());
    menu->addSeparator();
    add(menu, "goToRun", tr("&Go to a run…"), tr("Ctrl+G"), [this] {
        askForText(this, tr("Go to a run"),
                   tr("A digest's first 8 hex digits or more, a UUID or a permalink:"), {},
                   [this](const QString& name) { goToRun(name); });
    });
    const auto addChart = [this, menu](const char* name, const QString& text, const QString& keys,
                                       ChartPane::Tab tab) {
        add(menu, name, text, keys, [this, tab] {
            showPage(splitter_);
            chart_->showTab(tab);
        });
    };
    addChart("showHistory", tr("How its group's record &fell"), tr("Ctrl+H"), ChartPane::HistoryTab);
    addChart("showScaling", tr("How its operation &scales"), {}, ChartPane::ScalingTab);
}

void MainWindow::addHelpMenu() {
    auto* menu = menus_->addMenu(tr("&Help"));
    const auto addTopic = [this, menu](const char* name, const QString& text, const QString& keys,
                                       HelpTopic topic) {
        add(menu, name, text, keys, [this, topic] {
            resultsPage_->content(); // It has shortcuts to list.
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
