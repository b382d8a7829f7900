#include "views/runner/runner_page.h"

#include "models/catalog/authors.h"
#include "models/session/qt_text.h"
#include "runner/protocol/decoding.h"
#include "views/common/prompts.h"
#include "views/common/table_view.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/dialogs/note_dialog.h"
#include "views/dialogs/run_actions.h"
#include "views/runner/job_view.h"
#include "views/runner/rerun_dialog.h"
#include "views/runner/sweep_view.h"

#include <QAction>
#include <QCheckBox>
#include <QMenu>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace ks::runner {

RunnerPage::RunnerPage(const Workspace& workspace)
    : selection_(workspace.selection), library_(workspace.library), settings_(workspace.settings),
      queue_(library_), again_(new QAction(tr("Run the job &again"), this)),
      model_(new JobModel(queue_, this)), table_(named(new TableView(model_), "jobs", tr("Jobs"))),
      view_(new JobView(queue_, settings_, selection_)), sweep_(new SweepView(queue_, library_, selection_)),
      tabs_(named(new QTabWidget, "runnerTabs", tr("The job, or a sweep"))),
      onSave_(named(new QCheckBox(tr("Run on save")), "runOnSave", tr("Run on save"))),
      devices_(makeLabel("runnerDevices", Tone::Muted)) {
    QAction* rerun = workspace.runActions.rerun();
    again_->setObjectName("runAgain");
    again_->setShortcut(tr("F5"));
    again_->setToolTip(tr("Run the selected job again, with its files as they are now"));
    table_->setEmptyText(
        tr("No jobs yet. Select a run and choose Rerun… to measure your own kernel on its problem."));
    table_->addAction(tr("Clear the finished jobs"), &queue_, &JobQueue::removeFinished);
    setFocusProxy(table_);
    tabs_->setAttribute(Qt::WA_StyledBackground);
    tabs_->tabBar()->setAccessibleName(tabs_->accessibleName());
    tabs_->addTab(view_, tr("Job"));
    tabs_->addTab(sweep_, tr("Sweeps"));

    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(table_);
    splitter->addWidget(tabs_);
    splitter->setSizes({3300, 6700});
    auto* layout = pageLayout(this);
    auto* heading = addPadded(layout);
    heading->addLayout(makeHeading(rerun));
    heading->addWidget(devices_);
    layout->addWidget(splitter, 1);

    connect(&workspace.runActions, &RunActions::rerunWanted, this, &RunnerPage::setUpJob);
    connect(again_, &QAction::triggered, this, &RunnerPage::runAgain);
    connect(table_, &TableView::rowPicked, this, [this](int row) {
        showJob(model_->jobAt(row).id);
        tabs_->setCurrentWidget(view_);
    });
    connect(&queue_, &JobQueue::rearranged, this,
            [this] { // The newest, or of a sweep the first to run.
                const auto& jobs = queue_.jobs();
                const auto first = std::ranges::find_if(jobs, [&](const Job& job) {
                    return job.active() && job.plan.inSweep && jobs.back().isOf(job.plan.inSweep->sweep);
                });
                showJob(jobs.empty() ? 0 : first != jobs.end() ? first->id : jobs.back().id);
            });
    connect(&queue_, &JobQueue::changed, this, &RunnerPage::refresh);
    connect(&queue_, &JobQueue::finished, this, &RunnerPage::finish);
    connect(&surveyor_, &Surveyor::changed, this, &RunnerPage::refresh);
    connect(view_, &JobView::inspectionWanted, this, &RunnerPage::enqueue);
    connectSweeps();
    connect(&watcher_, &SaveWatcher::saved, this, &RunnerPage::runOnSave);
    connect(&watcher_, &SaveWatcher::refused, this, [this](const Problem& problem) {
        announce(this, tr("Not run: %1").arg(shown(placed(problem))));
    });
    showJob(0);
}

RunnerPage::~RunnerPage() {
    // They refer to the queue and the surveyor, which as members would go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void RunnerPage::connectSweeps() {
    connect(sweep_, &SweepView::listed, this, &RunnerPage::arrangeTabs);
    connect(sweep_, &SweepView::trialWanted, this, [this](TrialId trial) {
        emit placeWanted({pages::results, trial});
    });
    connect(&queue_, &JobQueue::sweepBegan, this, [this](const Sweep& sweep) {
        if (sweep.settledCount() > 0) {
            announce(this, tr("Sweep %1 goes on: %2 of its %3 variants are done")
                               .arg(sweep.id)
                               .arg(sweep.settledCount())
                               .arg(sweep.variants.size()));
        }
        sweep_->reload(sweep.id);
        tabs_->setTabVisible(tabs_->indexOf(sweep_), true);
        tabs_->setCurrentWidget(sweep_);
        emit attentionWanted();
    });
    connect(&queue_, &JobQueue::sweepRefused, this,
            [this](const Problem& problem) { showFailure(this, tr("The sweep can't start"), problem); });
}

void RunnerPage::arrangeTabs() {
    tabs_->setTabVisible(tabs_->indexOf(sweep_),
                         !sweep_->isEmpty() || (current() != nullptr && current()->plan.inSweep));
    tabs_->setTabVisible(tabs_->indexOf(view_), current() != nullptr);
    tabs_->tabBar()->setVisible(tabs_->isTabVisible(tabs_->indexOf(sweep_)));
    tabs_->setHidden(current() == nullptr && sweep_->isEmpty());
}

void RunnerPage::addToRunMenu(QMenu* menu) {
    menu->addAction(again_);
}

QLayout* RunnerPage::makeHeading(QAction* rerun) {
    auto* title = makeLabel("runnerTitle");
    title->setFont(Theme::font(1.25, QFont::Medium));
    title->setText(tr("Runner"));
    auto* add = makeButton(rerun, tr("Rerun…"));
    add->setObjectName("newJob");
    setRole(add, "primary");
    cancel_ = makeButton("cancelJob", tr("Cancel"));
    openTrial_ = makeButton("openJobTrial", tr("Open the trial"));
    attach_ = makeButton("attachJob", tr("Attach as a note…"));
    attach_->setToolTip(tr("Write this job's result into a note on the selected run"));
    connect(cancel_, &QPushButton::clicked, this, [this] { queue_.cancel(currentId_); });
    connect(openTrial_, &QPushButton::clicked, this, [this] {
        if (const auto trial = current()->kept.trial) {
            emit placeWanted({pages::results, trial});
        } else {
            queue_.store(currentId_);
        }
    });
    connect(attach_, &QPushButton::clicked, this, &RunnerPage::draftNote);

    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(title, 1);
    onSave_->setToolTip(tr("Whenever you save a file of the selected job, compile it again, and measure it "
                           "where there is a GPU"));
    connect(onSave_, &QCheckBox::toggled, this, [this](bool on) {
        on&& current() != nullptr ? watcher_.watch(current()->plan) : watcher_.stop();
        refresh();
    });
    row->addWidget(onSave_);
    for (auto* button : {add, makeButton(again_, tr("Run again")), cancel_, openTrial_, attach_}) {
        row->addWidget(button);
    }

    return row;
}

void RunnerPage::showJob(int id) {
    currentId_ = id;
    table_->showRow(model_->rowOf(id));
    view_->showJob(id);
    arrangeTabs();
    refresh();
}

void RunnerPage::refresh() {
    const Job* job = current();
    const bool hasTrial =
        job != nullptr && !job->active() && (job->kept.trial || makesATrial(job->plan, job->report));
    onSave_->setEnabled(job != nullptr || onSave_->isChecked());
    again_->setEnabled(job != nullptr);
    cancel_->setEnabled(job != nullptr &&
                        (job->state == Job::State::Waiting || job->state == Job::State::Running));
    openTrial_->setEnabled(hasTrial);
    openTrial_->setText(hasTrial && !job->kept.trial ? tr("Save the trial") : tr("Open the trial"));
    attach_->setEnabled(hasTrial && job->kept.trial);
    const bool concernsJob = job == nullptr || job->plan.request.target == surveyor_.target();
    setOptionalText(devices_, concernsJob ? surveyor_.summary(surveyor_.target(),
                                                              job != nullptr ? job->plan.request.harness
                                                                             : HarnessKind::Native)
                                          : QString());
    table_->setFlexibleColumns({JobModel::Name}); // Fits them to the new states.
}

void RunnerPage::libraryChanged() {
    // In another library, the same ids are other sweeps.
    if (isVisible()) {
        sweep_->reload();
    }
}

void RunnerPage::showEvent(QShowEvent* event) {
    if (!surveyor_.asking(surveyor_.target()) && surveyor_.answerOf(surveyor_.target()) == nullptr) {
        surveyor_.ask({});
    }
    sweep_->reload();
    QWidget::showEvent(event);
}

void RunnerPage::setUpJob(const Run* run, const std::string& problem) {
    auto* dialog = new RerunDialog(run, problem, library_, surveyor_, settings_, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &RerunDialog::planned, this, [this](const SweepPlan& plan) {
        plan.variants.size() > 1 ? queue_.add(plan) : enqueue(plan.base);
    });
    dialog->open();
}

void RunnerPage::enqueue(const JobPlan& plan) {
    queue_.add(plan);
    tabs_->setCurrentWidget(view_);
    if (onSave_->isChecked() && !plan.request.inspects()) {
        watcher_.watch(plan);
    }
    emit attentionWanted();
}

// The user is in their editor, so the window stays on its page.
void RunnerPage::runOnSave(const JobPlan& plan) {
    queue_.cancel(savedJobId_);
    JobPlan saved = plan;
    saved.noteCommit();
    savedJobId_ = queue_.add(std::move(saved));
}

void RunnerPage::runAgain() {
    if (auto plan = planJob(current()->plan.request)) {
        plan->noteCommit();
        enqueue(*plan);
    } else {
        showFailure(this, tr("The job can't run again"), {.message = placed(plan.error())});
    }
}

void RunnerPage::draftNote() {
    const Run* run = selection_.run();
    const auto fault =
        run != nullptr ? noteFault(current()->plan, *run) : "Select the run that the note is for";
    if (fault) {
        showFailure(this, tr("The job can't be attached to the selected run"), {.message = *fault});
        return;
    }
    Trial trial = trialOf(current()->plan, current()->report);
    trial.id = *current()->kept.trial;
    Note note = noteOn(*run, trial);
    if (const Entrant me = findMe(*selection_.snapshot(), selection_.notebook()); !me.empty()) {
        note.author = me.name();
    }
    editNote(this, library_, note);
}

void RunnerPage::finish(int id) {
    const Job& job = *queue_.find(id);
    announce(this, tr("Job %1: %2").arg(id).arg(shown(split(job.report.verdict->message, ". ").front())));
    if (closing_ && !queue_.busy()) {
        closing_ = false;
        QMetaObject::invokeMethod(window(), &QWidget::close, Qt::QueuedConnection);
    } else if (job.kept.trial && job.report.verdict->outcome == Outcome::Passed && !job.plan.inSweep &&
               !job.plan.request.sanitizes && job.kept.faults.empty() && id != savedJobId_) {
        // After any other outcome, its cause is here.
        emit placeWanted({pages::results, job.kept.profile ? job.kept.profile : job.kept.trial});
    }
}

bool RunnerPage::mayClose() {
    if (!queue_.busy()) {
        return true;
    }
    confirm(this, tr("Cancel the jobs and quit?"),
            tr("The cases that have finished are kept as a trial, and a sweep can be resumed."), tr("Quit"),
            [this] {
                closing_ = queue_.busy();
                if (closing_) {
                    queue_.cancelAll();
                } else {
                    QMetaObject::invokeMethod(window(), &QWidget::close, Qt::QueuedConnection);
                }
            });

    return false;
}

} // namespace ks::runner
