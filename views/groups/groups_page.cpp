#include "views/groups/groups_page.h"

#include "models/session/board_updater.h"
#include "views/common/menu_parts.h"
#include "views/groups/chart_pane.h"
#include "views/groups/groups_pane.h"
#include "views/groups/ranking_pane.h"

#include <QApplication>
#include <QDockWidget>
#include <QSplitter>

namespace ks {

GroupsPage::GroupsPage(const Workspace& workspace)
    : workspace_(workspace), groups_(new GroupsPane(workspace.selection)),
      ranking_(new RankingPane(workspace.selection, workspace.runActions)),
      chart_(new ChartPane(workspace.selection, workspace.library)), splitter_(new QSplitter(Qt::Vertical)),
      dock_(makeDock("groupsDock", tr("Comparison groups"), groups_)) {
    splitter_->setChildrenCollapsible(false);
    splitter_->addWidget(ranking_);
    splitter_->addWidget(chart_);
    pageLayout(this)->addWidget(splitter_);
    setFocusProxy(ranking_);
    groups_->setEmptyText(tr("Opening the library…"));

    connect(chart_, &ChartPane::companionChanged, this,
            [this] { ranking_->showInstead(chart_->companionSheet()); });
    connect(chart_, &ChartPane::trialPicked, this, [this](TrialId id) {
        emit placeWanted({pages::results, id, true});
    });
    connect(ranking_, &RankingPane::refreshWanted, this,
            [this] { workspace_.boards.start(workspace_.selection.group()->boardName().value()); });
}

void GroupsPage::focusResults() {
    dock_->show();
    groups_->ensureSelection();
    groups_->setFocus();
}

void GroupsPage::exportTable() {
    groups_->isAncestorOf(QApplication::focusWidget()) ? groups_->exportRows() : Page::exportTable();
}

bool GroupsPage::exportChart() {
    chart_->exportChart();
    return true;
}

void GroupsPage::addToPaneMenu(QMenu* menu) {
    const auto addFocus = [this, menu](const char* name, const QString& text, const QString& keys,
                                       QWidget* pane) {
        add(menu, name, text, keys, [this, pane] {
            emit attentionWanted();
            dock_->setVisible(dock_->isVisible() || pane == groups_);
            pane->setFocus();
        });
    };
    addFocus("focusGroups", tr("&Groups"), tr("Ctrl+1"), groups_);
    addFocus("focusRanking", tr("Ran&king"), tr("Ctrl+2"), ranking_);
    addFocus("focusChart", tr("C&hart"), tr("Ctrl+3"), chart_);

    const auto addChart = [this, menu](const char* name, const QString& text, const QString& keys,
                                       ChartPane::Tab tab) {
        add(menu, name, text, keys, [this, tab] {
            emit attentionWanted();
            chart_->showTab(tab);
        });
    };
    addChart("showHistory", tr("How the record &fell"), tr("Ctrl+H"), ChartPane::HistoryTab);
    addChart("showScaling", tr("How the operation &scales"), {}, ChartPane::ScalingTab);
}

void GroupsPage::saveLayout() const {
    workspace_.settings.setValue("layout/splitter", splitter_->saveState());
    workspace_.settings.setValue("layout/groupOrder", static_cast<int>(groups_->order()));
    ranking_->table().saveColumns(workspace_.settings);
}

void GroupsPage::restoreLayout() {
    const QSettings& settings = workspace_.settings;
    if (!splitter_->restoreState(settings.value("layout/splitter").toByteArray())) {
        splitter_->setSizes({4200, 5800});
    }
    ranking_->table().restoreColumns(settings);
    groups_->setOrder(static_cast<GroupOrder>(settings.value("layout/groupOrder").toInt()));
}

void GroupsPage::libraryChanged() {
    groups_->setEmptyText(
        tr("The library can't be opened; Messages says why. The Library menu opens another."));
    if (workspace_.selection.run() == nullptr) {
        groups_->ensureSelection();
    }
}

} // namespace ks
