#include "views/runner/rerun_dialog.h"

#include "models/catalog/import_entry.h"
#include "models/library/catalog_store.h"
#include "models/reports/display.h"
#include "models/session/qt_text.h"
#include "runner/jobs/published_problem.h"
#include "runner/jobs/scaffold.h"
#include "runner/protocol/decoding.h"
#include "runner/protocol/resolved_case.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/runner/form_rows.h"
#include "views/runner/target_form.h"

#include <QDir>
#include <QEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSpinBox>

#include <algorithm>
#include <utility>

namespace ks::runner {
namespace {

std::filesystem::path pathIn(const QLineEdit* field) {
    const auto text = field->text().trimmed();
    return (text.startsWith("~/") ? QDir::homePath() + text.mid(1) : text).toStdString();
}

/// Safe as a file's name and as a settings key.
QString plainName(const std::string& operation) {
    return operation.empty() ? "job"
                             : toQt(operation).left(100).replace(QRegularExpression("[^A-Za-z0-9_]+"), "_");
}

QString whatIsLeft(const JobPlan& plan) {
    constexpr std::size_t most = 4;
    QStringList parts;
    for (const auto& item : std::span(plan.toDo).first(std::min(most, plan.toDo.size()))) {
        parts << shown(std::filesystem::path(item.file).filename().string() + ": " + item.message);
    }
    if (plan.toDo.size() > most) {
        parts << RerunDialog::tr("and %1 more").arg(plan.toDo.size() - most);
    }
    return parts.isEmpty() ? QString() : RerunDialog::tr("It can't pass yet. %1.").arg(parts.join("; "));
}

} // namespace

RerunDialog::RerunDialog(const Run* run, LibrarySession& library, Surveyor& surveyor, QSettings& settings,
                         QWidget* parent)
    : QDialog(parent), library_(library), settings_(settings), snapshot_(library.snapshot()), run_(run),
      operation_(run != nullptr ? run->group->operation.value_or("") : "") {
    named(this, "rerunDialog", tr("Rerun"));
    setWindowTitle(tr("Rerun"));
    auto* title = makeLabel("rerunTitle");
    title->setFont(Theme::font(1.25, QFont::Medium));
    title->setText(run != nullptr ? shown(run->group->title) : tr("Measure a kernel"));
    auto* subtitle = makeLabel("rerunSubtitle", Tone::Muted);
    subtitle->setText(tr("Entries publish no source, so a rerun measures your own kernel on their problem."));

    auto* columns = new QHBoxLayout;
    columns->setSpacing(18);
    columns->addLayout(makeForm(surveyor), 3);
    columns->addLayout(makeCases(), 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 12, 16, 12);
    layout->addWidget(title);
    layout->addWidget(subtitle);
    layout->addSpacing(4);
    layout->addLayout(columns, 1);
    layout->addSpacing(2);
    layout->addLayout(makeFooter());
    resize(960, 600);

    edited_.setSingleShot(true);
    edited_.setInterval(0);
    connect(&edited_, &QTimer::timeout, this, &RerunDialog::refresh);
    const auto soon = [this] { edited_.start(); };
    for (auto* field : {folder_, solution_, entry_}) {
        connect(field, &QLineEdit::textChanged, this, soon);
    }
    for (auto* number : {repeats_, timeout_}) {
        connect(number, &QSpinBox::valueChanged, this, soon);
    }
    connect(target_, &TargetForm::changed, this, soon);
    connect(cases_, &QAbstractItemModel::dataChanged, this, soon);
    connect(harnesses_, &QButtonGroup::idClicked, this, &RerunDialog::loadPaths);
    harnesses_->button(settings.value("runner/harness").toInt() == 1 ? 1 : 0)->setChecked(true);
    target_->load();
    loadPaths();
    refresh();
    folder_->setFocus();
}

HarnessKind RerunDialog::harness() const {
    return static_cast<HarnessKind>(harnesses_->checkedId());
}

QString RerunDialog::keyOf(const char* name) const {
    return QString("runner/problems/%1/%2/%3").arg(plainName(operation_), programOf(harness()), name);
}

void RerunDialog::loadPaths() {
    const bool native = harness() == HarnessKind::Native;
    // Beside the last one, under the operation's name.
    const QDir parent(settings_
                          .value(QString("runner/parent/") + programOf(harness()),
                                 native ? QDir::home().filePath("kernelscope-jobs") : QString())
                          .toString());
    const auto suggested = parent.filePath(plainName(operation_));
    folder_->setText(
        settings_.value(keyOf("folder"), native || QDir(suggested).exists() ? suggested : QString())
            .toString());
    folder_->setPlaceholderText(native ? tr("Where the job's files are, or are to be")
                                       : tr("It holds definition.json and workload.jsonl"));
    folderLabel_->setText(native ? tr("Job &folder") : tr("Problem &folder"));
    solution_->setText(settings_.value(keyOf("solution")).toString());
    entry_->setText(settings_.value(keyOf("entry"), "run").toString());
    target_->setHarness(harness());
}

JobRequest RerunDialog::request() const {
    return {.harness = harness(),
            .folder = pathIn(folder_),
            .solution = pathIn(solution_),
            .entry = entry_->text().trimmed().toStdString(),
            // "All" takes in the cases that are added before the job is run again.
            .cases =
                std::ssize(cases_->chosen()) == cases_->rowCount() ? "" : caseNumbersText(cases_->chosen()),
            .device = target_->device(),
            .measuring = {.samples = repeats_->value(), .timeoutSeconds = timeout_->value()},
            .target = target_->target()};
}

Result<JobPlan, QString> RerunDialog::plan() {
    const bool native = harness() == HarnessKind::Native;
    const auto folder = pathIn(folder_);
    const auto held = folder.empty() ? std::nullopt : harnessOf(folder);
    const bool creatable = native && !held && !folder.empty();
    create_->setVisible(creatable && run_ != nullptr && run_->group->definition != nullptr);
    createFrom_->setVisible(creatable);

    const auto problem = readProblem(harness(), folder);
    std::vector<Axes> cases;
    for (const auto& item : held&& problem ? problem->cases : std::vector<ProblemCase>()) {
        cases.push_back(item.axes);
    }
    cases_->setCases(cases);
    const Workload* workload = run_ != nullptr ? run_->group->workload : nullptr;
    if (!cases.empty() && std::exchange(narrowsCases_, false) && workload != nullptr &&
        workload->cases.size() == 1) {
        cases_->chooseMatching(workload->cases.front());
    }

    if (creatable) {
        return !create_->isHidden() ? tr("There is no job here yet. Creating it writes the published cases, "
                                         "a kernel and a reference.")
               : run_ != nullptr
                   ? tr("There is no job here yet, and the library lacks this run's operation. %1.")
                         .arg(toQt(catalogAdvice(snapshot_->catalogDate())))
                   : tr("There is no job here yet. Select a run before choosing Rerun, to "
                        "create one for its problem.");
    }
    if (!held) {
        return native ? tr("Choose a folder for the job.")
                      : tr("Choose the problem's folder. The problems come with sol-execbench's data set.");
    }
    if (!problem) {
        return held != harness() ? tr("This folder is for the other harness.")
                                 : shown(placed(problem.error()));
    }
    if (cases_->chosen().empty() && !cases.empty()) {
        return tr("Tick at least one case.");
    }
    if (const auto fault = target_->fault()) {
        return shown(*fault + ".");
    }
    auto made = planJob(request());
    return made ? Result<JobPlan, QString>(std::move(*made)) : shown(placed(made.error()));
}

void RerunDialog::refresh() {
    const bool native = harness() == HarnessKind::Native;
    form_->showRowOf(solution_, !native);
    form_->showRowOf(entry_, !native && !solution_->text().isEmpty() && !solution_->text().endsWith(".json"));

    const auto made = plan();
    const bool ofAnother = made && !operation_.empty() && lowered(made->operation) != lowered(operation_);
    notice_->setText(!made ? made.error()
                     : ofAnother
                         ? tr("This folder is for %1, so its trial won't stand beside the selected run.")
                               .arg(shown(made->operation))
                         : whatIsLeft(*made));
    command_->setPlainText(made ? toQt(made->described()) : QString());
    caseCount_->setText(
        cases_->rowCount() > 0
            ? tr("%1 of %2").arg(cases_->chosen().size()).arg(toQt(counted(cases_->rowCount(), "case")))
            : tr("Cases"));
    edit_->setVisible(native && made);
    start_->setEnabled(static_cast<bool>(made));
    (create_->isHidden() ? start_ : create_)->setDefault(true);
}

void RerunDialog::createFolder(const std::optional<std::filesystem::path>& solProblem) {
    // The sample's manifests aren't in the worker's library.
    const auto operation = run_ != nullptr ? library_.manifestsOf(*run_).operation : std::nullopt;
    const auto create = [solProblem, folder = pathIn(folder_), snapshot = snapshot_, run = run_,
                         json = operation ? operation->json : ""](Library& library) -> Result<Done> {
        const auto lookup = [&](const Digest& digest) {
            const auto stored = library.catalog().manifestJson(digest);
            return digest == run->group->definition->digest ? json : stored ? *stored : "";
        };
        const auto problem =
            solProblem ? readProblem(HarnessKind::SolExecBench, *solProblem)
                       : publishedProblem(*snapshot, *run->group->definition, run->group->workload, lookup);
        return problem ? createFiles(folder, scaffoldFiles(*problem)) : problem.error();
    };
    library_.perform(create, this, [this](const Result<Done>& created) {
        refresh();
        if (created) {
            remember();
            start_->setFocus();
        } else {
            notice_->setText(shown(placed(created.error())));
        }
    });
}

void RerunDialog::remember() {
    target_->save();
    settings_.setValue("runner/harness", harnesses_->checkedId());
    settings_.setValue(QString("runner/parent/") + programOf(harness()),
                       QFileInfo(QDir::cleanPath(toQt(pathIn(folder_).string()))).path());
    settings_.setValue(keyOf("folder"), folder_->text());
    settings_.setValue(keyOf("solution"), solution_->text());
    settings_.setValue(keyOf("entry"), entry_->text());
    for (const auto* number : {repeats_, timeout_}) {
        settings_.setValue("runner/" + number->objectName(), number->value());
    }
}

void RerunDialog::start() {
    // Afresh, as the files may have been edited since.
    if (const auto made = plan()) {
        remember();
        emit planned(*made);
        accept();
    } else {
        refresh();
    }
}

void RerunDialog::changeEvent(QEvent* event) {
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        edited_.start();
    }
    QDialog::changeEvent(event);
}

} // namespace ks::runner
