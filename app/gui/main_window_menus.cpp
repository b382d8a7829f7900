#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/panes/filter_bar.h"
#include "views/panes/groups_pane.h"
#include "views/panes/ranking_pane.h"

#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QSplitter>
#include <QTabWidget>

namespace ks {
namespace {

template <class Do>
QAction* add(QMenu* menu, const char* name, const QString& text, const QKeySequence& shortcut, Do act) {
    auto* action = menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    QObject::connect(action, &QAction::triggered, menu, act);
    return action;
}

/// Makes the actions a choice of one, and ticks the one that `current` names whenever the menu opens.
template <class Current>
void makeExclusive(QMenu* menu, const QList<QAction*>& actions, Current current) {
    auto* group = new QActionGroup(menu);
    for (auto* action : actions) {
        group->addAction(action)->setCheckable(true);
    }
    QObject::connect(menu, &QMenu::aboutToShow, group,
                     [actions, current] { actions.at(static_cast<int>(current()))->setChecked(true); });
}

} // namespace

void MainWindow::addFileMenu() {
    auto* menu = menuBar()->addMenu(tr("&File"));
    add(menu, "openFiles", tr("&Open files…"), QKeySequence::Open, [this] { opener_->chooseFiles(); });
    add(menu, "openFolder", tr("Open a &folder…"), tr("Ctrl+Shift+O"), [this] { opener_->chooseFolder(); });
    add(menu, "paste", tr("&Paste a run page or records"), QKeySequence::Paste, [this] { opener_->paste(); });
    add(menu, "browseToCatalog", tr("&Download the catalog in a browser…"), {},
        [this] { opener_->browseToCatalog(); });
    menu->addSeparator();
    add(menu, "quit", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::addViewMenu() {
    auto* menu = menuBar()->addMenu(tr("&View"));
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
    add(menu, "find", tr("&Search"), QKeySequence::Find, [this] { filterBar_->focusSearch(); });
    add(menu, "focusGroups", tr("&Groups"), tr("Ctrl+1"), [this] {
        groupsDock_->show();
        groups_->setFocus();
    });
    add(menu, "focusRanking", tr("Ran&king"), tr("Ctrl+2"), [this] { ranking_->setFocus(); });
    add(menu, "focusChart", tr("C&hart"), tr("Ctrl+3"), [this] { splitter_->widget(1)->setFocus(); });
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
        settings_.remove("layout");
        restoreLayout();
    });
}

void MainWindow::addRunMenu() {
    auto* menu = menuBar()->addMenu(tr("&Run"));
    menu->addActions(runActions_->all());
    menu->addSeparator();
    add(menu, "goToRun", tr("&Go to a run…"), tr("Ctrl+G"), [this] {
        auto* dialog = new QInputDialog(this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Go to a run"));
        dialog->setLabelText(tr("A digest's first 8 hex digits or more, a UUID or a permalink:"));
        connect(dialog, &QInputDialog::textValueSelected, this, &MainWindow::goToRun);
        dialog->open();
    });
}

void MainWindow::addHelpMenu() {
    add(menuBar()->addMenu(tr("&Help")), "about", tr("&About Kernelscope"), {}, [this] {
        auto* box =
            new QMessageBox(QMessageBox::NoIcon, tr("About Kernelscope"),
                            "Kernelscope " + QApplication::applicationVersion(), QMessageBox::Close, this);
        box->setInformativeText(
            tr("An offline explorer for KernelIndex records. Each record keeps its source's terms, which the "
               "Run pane shows.\n\n"
               "Built with Qt and Qt Charts, which is licensed under the GPL, version 3."));
        box->setIconPixmap(windowIcon().pixmap(64));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

} // namespace ks
