#include "views/details/details_pane.h"

#include "views/common/on_demand.h"
#include "views/details/compare_pane.h"
#include "views/details/manifest_pane.h"
#include "views/details/run_pane.h"

#include <QTabBar>

namespace ks {

DetailsPane::DetailsPane(Selection& selection, LibrarySession& library, RunActions& actions)
    : compare_(new ComparePane(selection, library, actions)) {
    named(this, "details", tr("The selected run"));
    tabBar()->setAccessibleName(accessibleName());
    tabBar()->setUsesScrollButtons(false);
    setAttribute(Qt::WA_StyledBackground);
    auto* run = new RunPane(selection, library, actions);
    addTab(run, tr("Run"));
    addTab(new OnDemand<ManifestPane>([&] { return new ManifestPane(selection, library, actions); }),
           tr("Manifest"));
    addTab(compare_, tr("Compare"));

    const auto compareAs = [this](ComparePane::Mode mode) {
        compare_->setMode(mode);
        showTab(CompareTab);
    };
    connect(compare_, &ComparePane::refreshWanted, this, &DetailsPane::refreshWanted);
    connect(run, &RunPane::manifestWanted, this, [this] { showTab(ManifestTab); });
    connect(actions.compareWithLeader(), &QAction::triggered, this,
            [=] { compareAs(ComparePane::WithLeader); });
    connect(actions.compareChosen(), &QAction::triggered, this, [=] { compareAs(ComparePane::Chosen); });
    connect(&selection, &Selection::changed, this, [this, &selection, compareAs](Selection::Change change) {
        if (!change.chosen || change.snapshot) {
            return;
        }
        const auto count = selection.chosen().size();
        if (count >= 2) {
            compareAs(ComparePane::Chosen);
        }
        if (count == 0) {
            compare_->setMode(ComparePane::WithLeader);
        }
        emit announced(count == 1 ? tr("One run is chosen. Tick another, in any group, to compare them.")
                                  : QString());
    });
}

void DetailsPane::showTab(Tab tab) {
    emit attentionWanted();
    setCurrentIndex(tab);
}

} // namespace ks
