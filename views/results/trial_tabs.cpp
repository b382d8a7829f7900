#include "views/results/trial_tabs.h"

#include "models/trials/lineup.h"
#include "views/common/widgets.h"
#include "views/results/cases_pane.h"
#include "views/results/comparison_pane.h"
#include "views/results/limits_pane.h"
#include "views/results/lineup_pane.h"
#include "views/results/profile_pane.h"
#include "views/results/versions_pane.h"

namespace ks {

TrialTabs::TrialTabs(Selection& selection, LibrarySession& library)
    : library_(library), tabs_(named(new QTabBar, "trialTabs", tr("Views of the trial"))),
      sideBySide_(makeToolButton("sideBySide", tr("Side by side"))),
      exportChart_(makeToolButton("exportTrialChart", tr("Export chart…"))), panes_(new QStackedWidget),
      cases_(new CasesPane(selection, library)), versions_(new VersionsPane(selection, library)),
      comparison_(new ComparisonPane(selection, library)), lineup_(new LineupPane(selection, library)),
      profile_(new ProfilePane(selection, library)), limits_(new LimitsPane(selection, library)) {
    for (const auto& title : {tr("Against #1"), tr("Cases"), tr("Progress"), tr("Compare"), tr("Details"),
                              tr("Limits"), tr("Profile")}) {
        tabs_->addTab(title);
    }
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    setRole(tabs_, "compact");
    sideBySide_->setCheckable(true);
    sideBySide_->setToolTip(
        tr("This version and those before it, or the up to 8 trials that you select in the list"));
    auto* exportTable = makeToolButton("exportTrialTable", tr("Export table…"));

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(3, 0, 8, 2);
    bar->setSpacing(4);
    bar->addWidget(tabs_);
    bar->addStretch();
    bar->addWidget(sideBySide_);
    bar->addWidget(exportTable);
    bar->addWidget(exportChart_);
    auto* layout = pageLayout(this);
    layout->addLayout(bar);
    layout->addWidget(panes_, 1);
    for (TrialPane* one :
         std::initializer_list<TrialPane*>{cases_, versions_, comparison_, lineup_, profile_, limits_}) {
        panes_->addWidget(one);
        connect(one, &TrialPane::trialPicked, this, &TrialTabs::trialPicked);
        connect(one, &TrialPane::chartChanged, exportChart_, &QWidget::setEnabled);
    }

    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        chosenTab_ = tab();
        fill();
        emit tabChanged();
    });
    connect(sideBySide_, &QToolButton::clicked, this, &TrialTabs::fill);
    connect(versions_, &VersionsPane::comparisonWanted, this, [this](const ComparisonRequest& request) {
        compare(request);
        emit trialPicked(request.second);
    });
    connect(exportTable, &QToolButton::clicked, this, [this] { pane().exportTable(); });
    connect(exportChart_, &QToolButton::clicked, this, &TrialTabs::exportChart);
}

void TrialTabs::compare(const ComparisonRequest& request) {
    chosenTab_ = CompareTab;
    sideBySide_->setChecked(false);
    comparison_->ask(request);
}

void TrialTabs::compareProfiles(const ComparisonRequest& request) {
    compare(request);
    chosenTab_ = ProfileTab;
    profile_->compareWith(request.first);
}

void TrialTabs::lineUp(std::vector<TrialId> ids) {
    if ((ids.size() > 2) != (linedUp_.size() > 2)) {
        sideBySide_->setChecked(ids.size() > 2);
    }
    linedUp_ = std::move(ids);
}

void TrialTabs::present(AssessmentPtr assessment, bool hasOtherVersions) {
    assessment_ = std::move(assessment);
    const bool stands = assessment_->solScore || assessment_->projection;
    const Trial& trial = *assessment_->trial;
    const bool hasLaunches = isProfile(trial) || !trial.launches.empty();
    const Tab usual = isProfile(trial) ? ProfileTab : hasOtherVersions ? ProgressTab : StandingTab;
    const Tab wanted = chosenTab_ == ProfileTab && !hasLaunches ? usual : chosenTab_.value_or(usual);
    const QSignalBlocker notTheUser(tabs_);
    tabs_->setTabVisible(ProfileTab, hasLaunches);
    tabs_->setCurrentIndex(wanted == StandingTab && !stands ? CasesTab : wanted);
    fill();
}

void TrialTabs::release() {
    retracing_.cancel();
    pane().release();
    assessment_.reset();
    progress_.reset();
}

void TrialTabs::exportChart() {
    pane().exportChart();
}

TrialPane& TrialTabs::pane() const {
    return *qobject_cast<TrialPane*>(panes_->currentWidget());
}

void TrialTabs::turnTo(TrialPane* next) {
    if (next != &pane()) {
        pane().release();
        panes_->setCurrentWidget(next);
    }
}

void TrialTabs::fill() {
    retracing_.cancel();
    sideBySide_->setVisible(tab() == CompareTab);
    if (progress_ && (progress_->assessor != library_.assessor() || !progress_->holdsFor(*assessment_))) {
        progress_.reset();
    }
    if (tab() == ProfileTab) {
        turnTo(profile_);
        profile_->present(assessment_->trial);
    } else if (tab() != ProgressTab && tab() != CompareTab && tab() != LimitsTab) {
        using enum CasesPane::View;
        turnTo(cases_);
        cases_->present(assessment_, tab() == StandingTab ? Standing : tab() == CasesTab ? Cases : Facts);
    } else if (progress_) {
        fillWithVersions();
    } else {
        retracing_.run(
            [trial = assessment_->listed, assessor = library_.assessor()] {
                return std::make_shared<const TrialProgress>(progressOf(trial, assessor));
            },
            [this](ProgressPtr progress) {
                progress_ = std::move(progress);
                fillWithVersions();
            });
    }
}

void TrialTabs::fillWithVersions() {
    const auto current = progress_->placeOf(assessment_->trial->id);
    if (!current) {
        return; // Another program has just changed it, and the list will follow.
    }
    if (tab() == ProgressTab) {
        turnTo(versions_);
        versions_->present(progress_, *current);
    } else if (tab() == LimitsTab) {
        turnTo(limits_);
        limits_->present(assessment_, *progress_);
    } else if (!sideBySide_->isChecked()) {
        turnTo(comparison_);
        comparison_->present(assessment_, progress_, *current);
    } else {
        auto ids = linedUp_;
        for (auto place = *current + 1 - std::min(*current + 1, maxSideBySide);
             linedUp_.empty() && place <= *current; ++place) {
            ids.push_back(progress_->steps[place].trial->id);
        }
        turnTo(lineup_);
        lineup_->present(ids);
    }
}

} // namespace ks
