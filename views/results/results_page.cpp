#include "views/results/results_page.h"

#include "models/library/setting_store.h"
#include "models/library/trial_store.h"
#include "models/limits/trial_distances.h"
#include "models/session/qt_text.h"
#include "models/trials/lineup.h"
#include "models/trials/profile.h"
#include "models/trials/progress.h"
#include "models/trials/tools.h"
#include "views/common/menu_parts.h"
#include "views/common/prompts.h"
#include "views/common/theme.h"
#include "views/dialogs/source_dialogs.h"
#include "views/dialogs/tool_dialogs.h"
#include "views/dialogs/trial_dialogs.h"
#include "views/results/trial_list.h"
#include "views/results/trial_summary.h"
#include "views/results/trial_tabs.h"

#include <QShowEvent>
#include <QSplitter>

namespace ks {

ResultsPage::ResultsPage(const Workspace& workspace)
    : workspace_(workspace), list_(new TrialList(workspace.library, workspace.trialFilter)),
      summary_(new TrialSummary), tabs_(new TrialTabs(workspace.selection, workspace.library)),
      body_(new QStackedWidget), welcome_(makeLabel("resultsEmpty", Tone::Muted)),
      watched_(makeLabel("watchedFolder", Tone::Muted)),
      watch_(makeButton("watchFolder", tr("Watch a folder…"))),
      refresh_(makeButton("refreshTrialProblem", tr("Refresh"))),
      showGroup_(makeButton("showTrialGroup", tr("Its group"))),
      submit_(makeButton("exportSubmission", tr("Export…"))) {
    auto* trial = new QWidget;
    auto* column = pageLayout(trial);
    column->addWidget(summary_);
    column->addWidget(tabs_, 1);
    body_->addWidget(makeWelcome());
    body_->addWidget(trial);
    auto* sides = new QSplitter;
    sides->setChildrenCollapsible(false);
    sides->addWidget(makeListSide());
    sides->addWidget(body_);
    sides->setStretchFactor(1, 1);
    sides->setSizes({fontMetrics().averageCharWidth() * 38, 1});
    pageLayout(this)->addWidget(sides);
    setFocusProxy(list_);
    addTrialButtons();

    connect(&workspace.library, &LibrarySession::trialsChanged, this, &ResultsPage::refresh);
    connect(&workspace.selection, &Selection::changed, this, [this](Selection::Change change) {
        // Peaks and formulas are in the notebook.
        if (change.notebook && !change.snapshot && current_) {
            presentCurrent();
        }
    });
    connect(list_, &TrialList::changed, this, &ResultsPage::presentCurrent);
    connect(list_, &TrialList::picked, this, &ResultsPage::followPick);
    connect(list_, &TrialList::storyPicked, this, [this] { tabs_->choose(std::nullopt); });
    connect(tabs_, &TrialTabs::tabChanged, this, &ResultsPage::presentSummary);
    connect(summary_, &TrialSummary::linkWanted, this,
            [this] { linkTrial(this, workspace_.library, *current_); });
    connect(summary_, &TrialSummary::factsWanted, this, [this] {
        auto trials = workspace_.library.assessor()->trials().trials;
        std::erase_if(trials, [this](const ListedTrialPtr& one) {
            return one->id == current_->trial->id || one->file != current_->trial->file ||
                   one->gpu != current_->trial->gpu ||
                   one->statedOperation() != current_->trial->statedOperation() ||
                   one->parameters.bytes() != current_->listed->parameters.bytes();
        });
        trials.insert(trials.begin(), current_->listed);
        askForFacts(this, workspace_.library, trials);
    });
    connect(tabs_, &TrialTabs::trialPicked, list_, &TrialList::select);
    connect(summary_, &TrialSummary::calibrated, this, &ResultsPage::calibrate);
    connect(summary_, &TrialSummary::stackChosen, this, [this](const QString& stack) {
        stack_ = stack.toStdString();
        presentCurrent();
    });
    connect(&workspace.watcher, &FolderWatcher::stateChanged, this, &ResultsPage::showWatcher);
    showWatcher();
}

QWidget* ResultsPage::makeListSide() {
    auto* side = new QWidget;
    auto* layout = pageLayout(side);
    layout->addWidget(list_, 1);
    auto* foot = addPadded(layout);
    auto* import = makeButton("importTraces", tr("Import results…"));
    watch_->setToolTip(tr("Results that are written there become trials, while the window is open"));
    watched_->setFont(Theme::font(0.9));
    auto* row = new QHBoxLayout;
    row->addWidget(import);
    row->addWidget(watch_);
    foot->addWidget(watched_);
    foot->addLayout(row);
    connect(import, &QPushButton::clicked, this, &ResultsPage::filesWanted);
    connect(watch_, &QPushButton::clicked, this, [this] {
        if (workspace_.watcher.folder()) {
            workspace_.library.perform(
                [](Library& library) { return library.settings().change(Setting::WatchedFolder, {}); });
        } else {
            chooseWatchedFolder(this, workspace_.library);
        }
    });
    return side;
}

QWidget* ResultsPage::makeWelcome() {
    auto* page = new QWidget;
    welcome_->setAlignment(Qt::AlignCenter);
    welcome_->setContentsMargins(60, 0, 60, 0);
    pageLayout(page)->addWidget(welcome_);
    return page;
}

void ResultsPage::addTrialButtons() {
    auto* edit = makeButton("editTrial", tr("Rename or note…"));
    auto* remove = makeButton("removeTrial", tr("Remove…"));
    refresh_->setToolTip(
        tr("Fetch this problem's baselines, bounds and official ranking from the SOL-ExecBench leaderboard"));
    submit_->setToolTip(tr("Save this trial as a KernelIndex submission bundle"));
    auto* more = makeButton("moreOnTrial", tr("More ▾"));
    addMoreMenu(more);
    auto* problem = makeButton("showTrialProblem", tr("Its problem"));
    connect(problem, &QPushButton::clicked, this, [this] {
        if (const Group* group = current_->group()) {
            workspace_.selection.select(group->leader->digest());
        }
        emit placeWanted({.page = pages::problems, .problem = current_->link->problemName});
    });
    for (auto* button : {refresh_, problem, showGroup_, edit, submit_, remove, more}) {
        summary_->buttons()->addWidget(button);
    }
    connect(refresh_, &QPushButton::clicked, this,
            [this] { workspace_.boards.start(current_->link->problemName); });
    connect(showGroup_, &QPushButton::clicked, this, [this] {
        workspace_.selection.select(current_->group()->leader->digest());
        emit placeWanted({pages::groups});
    });
    connect(submit_, &QPushButton::clicked, this,
            [this] { exportSubmission(this, workspace_.library, current_); });
    const auto offer = [this](QPushButton* button, const QKeySequence& key, auto act) {
        auto* action = list_->view().addAction(button->text(), key, this, [this, act] {
            if (current_) {
                act();
            }
        });
        action->setShortcutContext(Qt::WidgetShortcut);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
    };
    offer(edit, Qt::Key_F2, [this] { editTrial(this, workspace_.library, *current_->trial); });
    offer(remove, QKeySequence::Delete, [this] {
        const auto chosen = list_->selected();
        removeTrials(this, workspace_.library, chosen.empty() ? std::vector{current_->trial->id} : chosen);
    });
}

void ResultsPage::arrive(const Place& place) {
    if (place.trial) {
        tabs_->choose(place.besideLeader ? std::optional(TrialTabs::StandingTab) : std::nullopt);
        list_->select(*place.trial);
    }
}

bool ResultsPage::exportChart() {
    if (current_) {
        tabs_->exportChart();
    }
    return true;
}

std::optional<std::string> ResultsPage::shownProblem() const {
    return current_ ? std::optional(current_->link->problemName) : std::nullopt;
}

std::vector<TrialId> ResultsPage::shownTrials() const {
    auto ids = list_->selected();
    std::ranges::reverse(ids);
    return ids.empty() && current_ ? std::vector{current_->trial->id} : ids;
}

void ResultsPage::exportTable() {
    list_->view().hasFocus() ? list_->exportRows() : Page::exportTable();
}

void ResultsPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (!event->spontaneous()) {
        refresh();
    }
}

void ResultsPage::refresh() {
    if (isVisible()) {
        list_->refill();
    } else {
        list_->release();
        tabs_->release();
        current_.reset();
        body_->setCurrentIndex(0);
        welcome_->clear();
    }
}

void ResultsPage::followPick() {
    const ListedTrial* picked = list_->current();
    const int count = list_->selectedCount();
    if (picked != nullptr && count == 2) {
        const auto both = list_->selected();
        const ComparisonRequest request{both.front() == picked->id ? both.back() : both.front(), picked->id};
        const auto other = workspace_.library.assessor()->trials().find(request.first);
        other&& isProfile(*other) && isProfile(*picked) ? tabs_->compareProfiles(request)
                                                        : tabs_->compare(request);
    } else if (count > 2 && count <= static_cast<int>(maxSideBySide)) {
        tabs_->choose(TrialTabs::CompareTab);
    }
    presentCurrent();
}

void ResultsPage::presentSummary() {
    if (current_) {
        // Those tabs need the room, and are not about #1.
        const bool brief = tabs_->tab() == TrialTabs::ProgressTab || tabs_->tab() == TrialTabs::CompareTab ||
                           tabs_->tab() == TrialTabs::LimitsTab || tabs_->tab() == TrialTabs::ProfileTab;
        summary_->present(*current_, {savingCalibrations_ > 0, brief});
    }
}

void ResultsPage::addMoreMenu(QPushButton* button) {
    auto* menu = new QMenu(button);
    LibrarySession& library = workspace_.library;
    const auto offer = [&](const char* name, const QString& text, auto act) {
        return add(menu, name, text, {}, [this, act] {
            if (current_) {
                act();
            }
        });
    };
    pin_ = offer("pinTrial", {}, [this, &library] {
        library.perform([id = current_->trial->pinned ? std::nullopt : std::optional(current_->trial->id),
                         link = current_->link, assessor = library.assessor()](Library& store) {
            return store.trials().pin(id, versionsOf(*link, *assessor));
        });
    });
    offer("linkTrial", tr("Link to an operation…"),
          [this, &library] { linkTrial(this, library, *current_); });
    offer("attachSource", tr("Attach source…"),
          [this, &library] { attachSource(this, library, *current_->trial); });
    restore_ = offer("restoreSource", tr("Restore source to a folder…"),
                     [this] { restoreSource(this, current_->trial); });
    button->setMenu(menu);
    list_->view().addActions(menu->actions());
}

void ResultsPage::presentCurrent() {
    const auto& assessor = workspace_.library.assessor();
    const auto trial = list_->current() != nullptr ? workspace_.library.trial(list_->current()->id) : nullptr;
    current_ =
        trial ? withDistances(*assessor->assess(trial, stack_), *workspace_.library.notebook()) : nullptr;
    body_->setCurrentIndex(current_ ? 1 : 0);
    if (!current_) {
        tabs_->release();
        welcome_->setText(
            assessor->trials().trials.empty()
                ? tr("See where your own kernel would land, and which cases cost it the score.\n\nDrop or "
                     "paste "
                     "traces of sol-execbench or FlashInfer-Bench, a reply of GPU MODE's bot, a report of "
                     "Nsight Compute or any table of results, or watch the folder that "
                     "they are written to.")
                : tr("No trial matches the filter."));
        return;
    }
    const int count = list_->selectedCount();
    auto ids =
        count > 1 && count <= static_cast<int>(maxSideBySide) ? list_->selected() : std::vector<TrialId>();
    std::ranges::reverse(ids);
    tabs_->lineUp(std::move(ids));
    tabs_->present(current_, list_->currentHasOtherVersions());
    presentSummary();
    pin_->setText(current_->trial->pinned ? tr("Unpin") : tr("Pin as the reference"));
    restore_->setEnabled(!current_->trial->sources.empty());
    // An operation that the library lacks may well be one of the leaderboard's.
    const KnownOperation* operation = current_->link->operation;
    refresh_->setVisible(operation == nullptr
                             ? mayBeOnLeaderboard(*current_->trial)
                             : current_->link->problem != nullptr ||
                                   std::ranges::any_of(operation->groups, [](const Group* group) {
                                       return group->record().source == solExecBench;
                                   }));
    showGroup_->setVisible(current_->group() != nullptr);
    submit_->setVisible(operation != nullptr);
}

void ResultsPage::showWatcher() {
    const auto& folder = workspace_.watcher.folder();
    const bool missing = workspace_.watcher.folderMissing();
    const auto name = fontMetrics().elidedText(shown(folder.value_or("")), Qt::ElideLeft,
                                               fontMetrics().averageCharWidth() * 26);
    setOptionalText(watched_, !folder   ? QString()
                              : missing ? tr("Can't find %1").arg(name)
                                        : tr("Watching %1").arg(name));
    watched_->setToolTip(toolTipOf(shown(folder.value_or(""))));
    setTone(watched_, missing ? Tone::Bad : Tone::Muted);
    watch_->setText(folder ? tr("Stop watching") : tr("Watch a folder…"));
    watch_->setAccessibleName(watch_->text());
}

void ResultsPage::calibrate(double factor) {
    if (!current_) {
        return;
    }
    ++savingCalibrations_;
    workspace_.library.perform([gpu = current_->trial->gpu.value_or(""),
                                factor](Library& library) { return library.trials().calibrate(gpu, factor); },
                               this,
                               [this](const Result<Done>& done) {
                                   --savingCalibrations_;
                                   if (!done) {
                                       showFailure(this, tr("The calibration was not changed."),
                                                   done.error());
                                   }
                                   presentSummary();
                               });
}

} // namespace ks
