#include "views/results/results_page.h"

#include "models/items/qt_text.h"
#include "views/common/prompts.h"
#include "views/common/theme.h"
#include "views/dialogs/trial_dialogs.h"
#include "views/results/trial_list.h"
#include "views/results/trial_summary.h"
#include "views/results/trial_tabs.h"

#include <QSplitter>

namespace ks {

ResultsPage::ResultsPage(const Sources& sources)
    : sources_(sources), list_(new TrialList(sources.results, sources.filter)), summary_(new TrialSummary),
      tabs_(new TrialTabs(sources.selection, sources.results)), body_(new QStackedWidget),
      welcome_(makeLabel("resultsEmpty", Tone::Muted)), watched_(makeLabel("watchedFolder", Tone::Muted)),
      watch_(makeButton("watchFolder", tr("Watch a folder…"))),
      refresh_(makeButton("refreshTrialProblem", tr("Refresh this problem"))),
      showGroup_(makeButton("showTrialGroup", tr("Show its group"))),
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

    connect(&sources.results, &OwnResults::changed, this, &ResultsPage::refresh);
    connect(list_, &TrialList::picked, this, [this] {
        const auto chosen = list_->selected();
        if (chosen.size() == 2) {
            tabs_->choose(TrialTabs::CompareTab, chosen[chosen[0] == list_->current() ? 1 : 0]->id);
        } else if (current_ && list_->current() &&
                   list_->current()->operation != current_->trial->operation) {
            tabs_->forgetOther();
        }
        presentCurrent();
    });
    connect(tabs_, &TrialTabs::trialPicked, this, [this](TrialId id) {
        list_->select(id);
        presentCurrent();
    });
    connect(summary_, &TrialSummary::calibrated, this, &ResultsPage::calibrate);
    connect(summary_, &TrialSummary::stackChosen, this, [this](const QString& stack) {
        stack_ = stack.toStdString();
        presentCurrent();
    });
    connect(&sources.watcher, &FolderWatcher::stateChanged, this, &ResultsPage::showWatcher);
    connect(&sources.watcher, &FolderWatcher::imported, this, &ResultsPage::followWatcher);
    showWatcher();
}

QWidget* ResultsPage::makeListSide() {
    auto* side = new QWidget;
    auto* layout = pageLayout(side);
    layout->addWidget(list_, 1);
    auto* foot = addPadded(layout);
    auto* import = makeButton("importTraces", tr("Import traces…"));
    watch_->setToolTip(tr("Traces that are written there become trials, while the window is open"));
    watched_->setFont(Theme::font(0.9));
    auto* row = new QHBoxLayout;
    row->addWidget(import);
    row->addWidget(watch_);
    foot->addWidget(watched_);
    foot->addLayout(row);
    connect(import, &QPushButton::clicked, this, &ResultsPage::filesWanted);
    connect(watch_, &QPushButton::clicked, this, [this] {
        if (sources_.watcher.folder()) {
            sources_.library.perform(
                [](Library& library) { return library.changeSetting(Setting::WatchedFolder, {}); });
        } else {
            chooseWatchedFolder(this, sources_.library);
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
    for (auto* button : {refresh_, showGroup_, edit, submit_, remove}) {
        summary_->buttons()->addWidget(button);
    }
    connect(refresh_, &QPushButton::clicked, this, [this] {
        sources_.boards.start(current_->operation != nullptr ? current_->operation->name
                                                             : current_->trial->operation);
    });
    connect(showGroup_, &QPushButton::clicked, this, [this] {
        sources_.selection.select(current_->group()->leader->digest());
        emit groupWanted();
    });
    connect(submit_, &QPushButton::clicked, this,
            [this] { exportSubmission(this, sources_.library, current_); });
    const auto offer = [this](QPushButton* button, const QKeySequence& key, auto act) {
        auto* action = list_->view().addAction(button->text(), key, this, [this, act] {
            if (current_) {
                act();
            }
        });
        action->setShortcutContext(Qt::WidgetShortcut);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
    };
    offer(edit, Qt::Key_F2, [this] { editTrial(this, sources_.library, *current_->trial); });
    offer(remove, QKeySequence::Delete, [this] {
        const auto chosen = list_->selected();
        removeTrials(this, sources_.library, chosen.empty() ? std::vector{current_->trial} : chosen);
    });
}

void ResultsPage::showTrial(TrialId id) {
    list_->select(id);
    tabs_->choose(TrialTabs::StandingTab);
    presentCurrent();
}

void ResultsPage::exportChart() {
    if (current_) {
        tabs_->exportChart();
    }
}

bool ResultsPage::exportList() {
    if (!list_->view().hasFocus()) {
        return false;
    }
    list_->exportRows();
    return true;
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
        presentCurrent();
    }
}

void ResultsPage::presentCurrent() {
    // The list may be older than the library, if a pick was waiting its turn.
    const auto listed = list_->current();
    const auto trial = listed ? sources_.results.trials().find(listed->id) : nullptr;
    current_ = trial ? sources_.results.assessor()->of(trial, stack_) : nullptr;
    body_->setCurrentIndex(current_ ? 1 : 0);
    if (!current_) {
        welcome_->setText(
            sources_.results.trials().trials.empty()
                ? tr("See where your own kernel would land, and which cases cost it the score.\n\nDrop the "
                     "trace files of sol-execbench or FlashInfer-Bench here, or watch the folder that "
                     "they are written to.")
                : tr("No trial matches the filter."));
        return;
    }
    summary_->present(*current_, savingCalibrations_ > 0);
    tabs_->present(current_);
    // An operation that the library lacks may well be one of the leaderboard's.
    const KnownOperation* operation = current_->operation;
    refresh_->setVisible(operation == nullptr || current_->problem != nullptr ||
                         std::ranges::any_of(operation->groups, [](const Group* group) {
                             return group->record().source == solExecBench;
                         }));
    showGroup_->setVisible(current_->group() != nullptr);
    submit_->setVisible(operation != nullptr);
}

void ResultsPage::showWatcher() {
    const auto& folder = sources_.watcher.folder();
    const bool missing = sources_.watcher.folderMissing();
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

/// Someone who was looking at the last trial wants the next. Anyone else is left where they are.
void ResultsPage::followWatcher(const ImportReport& report) {
    const auto& trials = sources_.results.trials().trials;
    const auto earlier = std::ssize(trials) - report.trials.added;
    if (report.trials.added > 0 && earlier >= 0 && list_->selected().size() <= 1 &&
        (earlier == 0 || !current_ ||
         current_->trial->id == trials[static_cast<std::size_t>(earlier - 1)]->id)) {
        list_->select(trials.back()->id);
        refresh();
    }
}

void ResultsPage::calibrate(double factor) {
    if (!current_) {
        return;
    }
    ++savingCalibrations_;
    sources_.library.perform([gpu = current_->trial->gpu.value_or(""),
                              factor](Library& library) { return library.calibrate(gpu, factor); },
                             this,
                             [this](const Result<Done>& done) {
                                 --savingCalibrations_;
                                 if (!done) {
                                     showFailure(this, tr("The calibration was not changed."), done.error());
                                 }
                                 if (current_) {
                                     summary_->present(*current_, savingCalibrations_ > 0);
                                 }
                             });
}

} // namespace ks
