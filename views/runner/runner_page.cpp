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

#include <QAction>
#include <QMenu>
#include <QSplitter>

namespace ks::runner {

RunnerPage::RunnerPage(const Workspace& workspace)
    : selection_(workspace.selection), library_(workspace.library), settings_(workspace.settings),
      queue_(library_), again_(new QAction(tr("Run the job &again"), this)),
      model_(new JobModel(queue_, this)), table_(named(new TableView(model_), "jobs", tr("Jobs"))),
      view_(new JobView(queue_, settings_)), devices_(makeLabel("runnerDevices", Tone::Muted)) {
    QAction* rerun = workspace.runActions.rerun();
    again_->setObjectName("runAgain");
    again_->setShortcut(tr("F5"));
    again_->setToolTip(tr("Run the selected job again, with its files as they are now"));
    table_->setEmptyText(
        tr("No jobs yet. Select a run and choose Rerun… to measure your own kernel on its problem."));
    table_->addAction(tr("Clear the finished jobs"), &queue_, &JobQueue::removeFinished);
    setFocusProxy(table_);
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(table_);
    splitter->addWidget(view_);
    splitter->setSizes({3800, 6200});
    auto* layout = pageLayout(this);
    auto* heading = addPadded(layout);
    heading->addLayout(makeHeading(rerun));
    heading->addWidget(devices_);
    layout->addWidget(splitter, 1);

    connect(&workspace.runActions, &RunActions::rerunWanted, this, &RunnerPage::setUpJob);
    connect(again_, &QAction::triggered, this, &RunnerPage::runAgain);
    connect(table_, &TableView::rowPicked, this, [this](int row) { showJob(model_->jobAt(row).id); });
    connect(&queue_, &JobQueue::rearranged, this,
            [this] { showJob(queue_.jobs().empty() ? 0 : queue_.jobs().back().id); });
    connect(&queue_, &JobQueue::changed, this, &RunnerPage::refresh);
    connect(&queue_, &JobQueue::finished, this, &RunnerPage::finish);
    connect(&surveyor_, &Surveyor::changed, this, &RunnerPage::refresh);
    showJob(0);
}

RunnerPage::~RunnerPage() {
    // They refer to the queue and the surveyor, which as members would go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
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
        if (current()->stored()) {
            emit placeWanted({pages::results, current()->trial->id});
        } else {
            queue_.store(currentId_);
        }
    });
    connect(attach_, &QPushButton::clicked, this, &RunnerPage::draftNote);

    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(title, 1);
    for (auto* button : {add, makeButton(again_, tr("Run again")), cancel_, openTrial_, attach_}) {
        row->addWidget(button);
    }

    return row;
}

void RunnerPage::showJob(int id) {
    currentId_ = id;
    table_->showRow(model_->rowOf(id));
    view_->showJob(id);
    view_->setHidden(current() == nullptr);
    refresh();
}

void RunnerPage::refresh() {
    const Job* job = current();
    const bool hasTrial = job != nullptr && !job->active() && job->trial;
    again_->setEnabled(job != nullptr);
    cancel_->setEnabled(job != nullptr &&
                        (job->state == Job::State::Waiting || job->state == Job::State::Running));
    openTrial_->setEnabled(hasTrial);
    openTrial_->setText(hasTrial && !job->stored() ? tr("Save the trial") : tr("Open the trial"));
    attach_->setEnabled(hasTrial && job->stored());
    const bool concernsJob = job == nullptr || job->plan.request.target == surveyor_.target();
    setOptionalText(devices_, concernsJob ? surveyor_.summary(surveyor_.target(),
                                                              job != nullptr ? job->plan.request.harness
                                                                             : HarnessKind::Native)
                                          : QString());
    table_->setFlexibleColumns({JobModel::Name}); // Fits them to the new states.
}

void RunnerPage::showEvent(QShowEvent* event) {
    if (!surveyor_.asking(surveyor_.target()) && surveyor_.answerOf(surveyor_.target()) == nullptr) {
        surveyor_.ask({});
    }
    QWidget::showEvent(event);
}

void RunnerPage::setUpJob(const Run* run) {
    auto* dialog = new RerunDialog(run, library_, surveyor_, settings_, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &RerunDialog::planned, this, &RunnerPage::enqueue);
    dialog->open();
}

void RunnerPage::enqueue(const JobPlan& plan) {
    queue_.add(plan);
    emit attentionWanted();
}

void RunnerPage::runAgain() {
    if (const auto plan = planJob(current()->plan.request)) {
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
    Note note = noteOn(*run, *current()->trial);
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
    } else if (job.stored() && job.report.verdict->outcome == Outcome::Passed) {
        // After any other outcome, its cause is here.
        emit placeWanted({pages::results, job.trial->id});
    }
}

bool RunnerPage::mayClose() {
    if (!queue_.busy()) {
        return true;
    }
    confirm(this, tr("Cancel the jobs and quit?"), tr("The cases that have finished are kept as a trial."),
            tr("Quit"), [this] {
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
