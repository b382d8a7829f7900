#include "views/runner/job_view.h"

#include "models/reports/sheets/job_sheets.h"
#include "models/session/qt_text.h"
#include "views/common/sheet_view.h"
#include "views/common/table_view.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/runner/samples_view.h"
#include "views/runner/source_opener.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace ks::runner {
namespace {

/// The whole of a long text is in the tooltip, or the panel would grow over the window.
void setBriefText(QLabel* label, const QString& text) {
    constexpr qsizetype longest = 600;
    label->setText(text.size() > longest ? text.left(longest) + "…" : text);
    label->setToolTip(text.size() > longest ? toolTipOf(text) : QString());
}

QString describe(const CaseResult& result) {
    const auto cause = shown(split(result.message, "\n").front());
    if (!result.latencyNs) {
        return JobView::tr("Case %1 has no time: %2").arg(result.number).arg(cause);
    }
    QStringList parts{JobView::tr("Median %1").arg(preciseDuration(*result.latencyNs))};
    if (const auto quartiles = quartilesOf(result.samplesNs)) {
        parts << JobView::tr("quartiles %1 to %2")
                     .arg(preciseDuration(quartiles->lower), preciseDuration(quartiles->upper))
              << toQt(counted(std::ssize(result.samplesNs), "sample"));
    } else {
        parts << JobView::tr("this harness reports no samples");
    }
    if (result.maxAbsoluteError) {
        parts << JobView::tr("largest error %1").arg(*result.maxAbsoluteError, 0, 'g', 3);
    }
    if (result.clocks.smMhz) {
        parts << JobView::tr("%1 MHz").arg(*result.clocks.smMhz);
    }
    if (result.clocks.throttling) {
        parts << JobView::tr("throttled by %1").arg(shown(*result.clocks.throttling));
    }
    parts << cause;
    parts.removeAll("");
    return parts.join(toQt(dotSeparator));
}

} // namespace

QPlainTextEdit* makeTextPane(const char* objectName, const QString& accessibleName) {
    auto* pane = named(new QPlainTextEdit, objectName, accessibleName);
    pane->setReadOnly(true);
    pane->setFont(Theme::monospaceFont());
    pane->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    return pane;
}

JobView::JobView(const JobQueue& queue, QSettings& settings, Selection& selection)
    : queue_(queue), caseModel_(new JobCaseModel(queue, this)), messageModel_(new ProblemModel(this)),
      verdict_(makeLabel("jobVerdict")),
      cases_(named(new TableView(caseModel_), "jobCases", tr("The job's cases"))),
      tabs_(named(new QTabWidget, "jobTabs", tr("The job's output"))),
      log_(makeTextPane("jobLog", tr("Log"))),
      kernels_(named(new SheetView(selection), "jobKernels", tr("What each kernel takes of an SM"))),
      kernelNote_(makeLabel("jobKernelNote", Tone::Muted)),
      profile_(makeButton("profileCase", tr("Profile"))),
      sanitize_(makeButton("sanitizeCase", tr("Sanitize"))), caseText_(makeLabel("jobCase")),
      samples_(named(new SamplesView, "jobSamples", tr("Histogram of the samples"))),
      command_(makeTextPane("jobCommand", tr("What is executed"))) {

    log_->setMaximumBlockCount(maxLogLines);
    log_->setLineWrapMode(QPlainTextEdit::NoWrap);
    log_->setPlaceholderText(tr("What the compiler and the kernel print appears here."));

    auto* messages =
        named(new TableView(messageModel_), "jobMessages", tr("The compiler's and the sanitizer's messages"));
    messages->setEmptyText(tr("No errors or warnings."));
    messages->setFlexibleColumns({ProblemModel::Cause});
    messages->wrapRows();
    messages->setAccessibleDescription(tr("Enter or a double click opens the file at the line"));
    const auto open = [this, messages, &settings] {
        if (const int row = messages->currentIndex().row(); row >= 0) {
            const Problem& message = messages_.at(static_cast<std::size_t>(row));
            openSource(toQt(message.file), static_cast<int>(message.line.value_or(1)), settings, this);
        }
    };
    connect(messages, &TableView::activated, this, open);
    messages->addAction(tr("Open the file at this line"), this, open);
    messages->addAction(tr("Choose the editor…"), this, [this, &settings] { chooseEditor(settings, this); });

    auto* samplesPage = new QWidget;
    auto* samplesColumn = addPadded(pageLayout(samplesPage));
    samplesColumn->addWidget(caseText_);
    samplesColumn->addWidget(samples_, 1);
    tabs_->setAttribute(Qt::WA_StyledBackground);
    tabs_->tabBar()->setAccessibleName(tabs_->accessibleName());
    tabs_->addTab(log_, tr("Log"));
    tabs_->addTab(messages, tr("Errors"));
    auto* kernelsPage = new QWidget;
    auto* kernelsColumn = pageLayout(kernelsPage);
    kernelsColumn->addWidget(kernels_, 1);
    addPadded(kernelsColumn)->addWidget(kernelNote_);
    tabs_->addTab(kernelsPage, tr("Kernels"));
    tabs_->addTab(samplesPage, tr("Samples"));
    tabs_->addTab(command_, tr("Command"));
    tabs_->setTabToolTip(MessagesTab, tr("Double-click one to open the file at its line"));

    auto* upper = new QWidget;
    auto* upperColumn = pageLayout(upper);
    profile_->setToolTip(tr("Run the selected case under Nsight Compute, and attach its report"));
    sanitize_->setToolTip(tr("Check the selected case with compute-sanitizer"));
    auto* heading = new QHBoxLayout;
    heading->setSpacing(6);
    heading->addWidget(verdict_, 1);
    for (auto* button : {profile_, sanitize_}) {
        heading->addWidget(button, 0, Qt::AlignTop);
        connect(button, &QPushButton::clicked, this, [this, button] { inspect(button == profile_); });
    }
    addPadded(upperColumn)->addLayout(heading);
    upperColumn->addWidget(cases_, 1);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(upper);
    splitter->addWidget(tabs_);
    splitter->setSizes({5500, 4500});
    pageLayout(this)->addWidget(splitter);

    connect(cases_, &TableView::rowPicked, this, [this] {
        showCase();
        tabs_->setCurrentIndex(SamplesTab);
    });
    connect(&queue, &JobQueue::changed, this, [this](int id) {
        if (id == id_) {
            refresh();
        }
    });
    connect(&queue, &JobQueue::finished, this, [this](int id) {
        if (id == id_) {
            turnToOutcome();
        }
    });
    connect(&queue, &JobQueue::logGrew, this, [this](int id, int lines) {
        if (id == id_) {
            appendLog(lines);
        }
    });
}

void JobView::showJob(int id) {
    id_ = id;
    caseModel_->showJob(id);
    log_->clear();
    messages_.clear();
    messageModel_->clear();
    if (const Job* job = queue_.find(id)) {
        command_->setPlainText(toQt(job->plan.described()));
        appendLog(static_cast<int>(job->log.size()));
        refresh();
        job->active() ? tabs_->setCurrentIndex(LogTab) : turnToOutcome();
    }
}

void JobView::appendLog(int lines) {
    const auto& log = queue_.find(id_)->log;
    QStringList texts;
    for (auto line = log.end() - lines; line != log.end(); ++line) {
        texts << shown(replaced(*line, "\t", "    "));
    }
    if (!texts.isEmpty()) {
        log_->appendPlainText(texts.join('\n'));
    }
}

void JobView::refresh() {
    const Job& job = *queue_.find(id_);
    const JobReport& report = job.report;
    const auto where = joined(
        {job.plan.operation, report.device ? report.device->name : "", job.plan.request.target.label()});
    if (job.storingFault) {
        setBriefText(verdict_, tr("The trial could not be saved: %1").arg(shown(*job.storingFault)));
    } else if (report.verdict && report.verdict->outcome == Outcome::Passed) {
        setBriefText(verdict_, shown(joined({report.verdict->message, where, report.timerText(),
                                             joined(job.kept.faults)})));
    } else {
        setBriefText(verdict_,
                     shown(report.verdict ? joined({report.verdict->message, report.timerText()}) : where));
    }
    const int status = report.verdict ? exitStatusOf(report.verdict->outcome) : 0;
    const bool calm = status == 0 || report.verdict->outcome == Outcome::NoGpu ||
                      report.verdict->outcome == Outcome::Cancelled;
    setTone(verdict_, calm && !job.storingFault ? Tone::Normal : Tone::Bad);

    if (report.diagnostics.size() + job.plan.toDo.size() != messages_.size()) {
        messages_ = report.diagnostics;
        messages_.insert(messages_.end(), job.plan.toDo.begin(), job.plan.toDo.end());
        messageModel_->clear();
        messageModel_->add(messages_);
    }
    tabs_->setTabText(MessagesTab,
                      messages_.empty() ? tr("Errors") : tr("Errors (%1)").arg(messages_.size()));
    cases_->setFlexibleColumns({JobCaseModel::AxisValues}); // Fits them to the new states.
    kernels_->setSheet(kernelsSheet(report.kernels, job.kept.earlierKernels));
    setOptionalText(kernelNote_, report.kernels.empty() ? QString() : toQt(kernels_->sheet().note));
    showCase();
}

void JobView::inspect(bool profiles) {
    const Job& job = *queue_.find(id_);
    JobPlan plan = job.plan;
    const PlannedCase item = plan.cases.at(static_cast<std::size_t>(cases_->currentIndex().row()));
    plan.narrowTo(item.number);
    plan.request.profiledCase = profiles ? std::optional(item.number) : std::nullopt;
    plan.request.sanitizes = !profiles;
    plan.inSweep.reset();
    plan.inspectedTrial = job.kept.trial;
    emit inspectionWanted(plan);
}

void JobView::showCase() {
    const CaseResult* result = caseModel_->resultAt(cases_->currentIndex().row());
    setBriefText(caseText_, result != nullptr ? describe(*result) : tr("Select a case that has finished."));
    setTone(caseText_, result == nullptr ? Tone::Muted : result->latencyNs ? Tone::Normal : Tone::Bad);
    for (auto* button : {profile_, sanitize_}) {
        button->setEnabled(result != nullptr && result->status != Status::IncompleteEvidence &&
                           !queue_.find(id_)->active());
    }
    samples_->setSamples(result != nullptr ? result->samplesNs : std::vector<double>());
}

void JobView::turnToOutcome() {
    const Job& job = *queue_.find(id_);
    if (job.report.results.empty()) {
        const bool hasErrors = std::ranges::count(messages_, Severity::Error, &Problem::severity) > 0;
        tabs_->setCurrentIndex(!job.report.kernels.empty() && !hasErrors ? KernelsTab
                               : messages_.empty()                       ? LogTab
                                                                         : MessagesTab);
        return;
    }
    if (!cases_->currentIndex().isValid()) {
        int row = caseModel_->rowCount() - 1;
        while (row > 0 && (caseModel_->resultAt(row) == nullptr || caseModel_->resultAt(row)->latencyNs)) {
            --row;
        }
        cases_->showRow(row);
    }
    showCase();
    tabs_->setCurrentIndex(job.report.findings > 0 ? MessagesTab : SamplesTab);
}

} // namespace ks::runner
