#include "views/runner/rerun_dialog.h"

#include "models/catalog/import_entry.h"
#include "models/catalog/names.h"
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
#include "views/runner/measuring_form.h"
#include "views/runner/target_form.h"

#include <QComboBox>
#include <QDir>
#include <QEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>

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

RerunDialog::RerunDialog(const Run* run, std::string problem, LibrarySession& library, Surveyor& surveyor,
                         QSettings& settings, QWidget* parent)
    : QDialog(parent), library_(library), settings_(settings), snapshot_(library.snapshot()), run_(run),
      operation_(std::move(problem)), official_(solProblemOf(library.definitionOf(operation_, nullptr))) {
    named(this, "rerunDialog", tr("Rerun"));
    setWindowTitle(tr("Rerun"));
    auto* title = makeLabel("rerunTitle");
    title->setFont(Theme::font(1.25, QFont::Medium));
    title->setText(run != nullptr       ? shown(run->group->title)
                   : operation_.empty() ? tr("Measure a kernel")
                                        : shown(operationTitle(operation_)));

    auto* columns = new QHBoxLayout;
    columns->setSpacing(18);
    columns->addLayout(makeForm(surveyor), 3);
    columns->addLayout(makeCases(), 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 12, 16, 12);
    layout->addWidget(title);

    layout->addSpacing(4);
    layout->addLayout(columns, 1);
    layout->addSpacing(2);
    layout->addLayout(makeFooter());
    resize(1000, 660);

    edited_.setSingleShot(true);
    edited_.setInterval(0);
    connect(&edited_, &QTimer::timeout, this, &RerunDialog::refresh);
    const auto soon = [this] { edited_.start(); };
    for (auto* field : {folder_, solution_, entry_}) {
        connect(field, &QLineEdit::textChanged, this, soon);
    }
    connect(measuring_, &MeasuringForm::changed, this, soon);
    connect(target_, &TargetForm::changed, this, soon);
    connect(cases_, &QAbstractItemModel::dataChanged, this, soon);
    connect(harnesses_, &QButtonGroup::idClicked, this, &RerunDialog::loadPaths);
    connect(language_, &QComboBox::activated, this, &RerunDialog::loadPaths);
    // As it was left for this problem. At first, the way that needs no reference to be written.
    const QString own = "runner/problems/" + plainName(operation_);
    harnesses_
        ->button(settings.value(own + "/harness", official_ ? 1 : settings.value("runner/harness")).toInt() ==
                         1
                     ? 1
                     : 0)
        ->setChecked(true);
    language_->setCurrentIndex(
        std::clamp(settings.value(own + "/language").toInt(), 0, language_->count() - 1));
    target_->load();
    loadPaths();
    refresh();
    folder_->setFocus();
}

HarnessKind RerunDialog::harness() const {
    return static_cast<HarnessKind>(harnesses_->checkedId());
}

Language RerunDialog::language() const {
    return static_cast<Language>(language_->currentIndex());
}

QString RerunDialog::keyOf(const char* name) const {
    const bool byLanguage = harness() == HarnessKind::SolExecBench && language() != Language::PyTorch;
    return QString("runner/problems/%1/%2%3/%4")
        .arg(plainName(operation_), programOf(harness()), byLanguage ? toQt(nameOf(language())) : "", name);
}

void RerunDialog::loadPaths() {
    const bool native = harness() == HarnessKind::Native;
    // Beside the last one, under the operation's name. A problem's own folder may be there already.
    const QDir parent(settings_
                          .value(QString("runner/parent/") + programOf(harness()),
                                 QDir::home().filePath("kernelscope-jobs"))
                          .toString());
    const auto plain = parent.filePath(plainName(operation_));
    const bool keepsName = native || (!official_ && harnessOf(plain.toStdString()) == harness());
    folder_->setText(
        settings_.value(keyOf("folder"), keepsName ? plain : plain + '-' + toQt(nameOf(language())))
            .toString());
    folder_->setPlaceholderText(native ? tr("Where the job's files are, or are to be")
                                       : tr("A new one, or one with definition.json and workload.jsonl"));
    solution_->setText(settings_.value(keyOf("solution")).toString());
    entry_->setText(settings_.value(keyOf("entry"), "run").toString());
    measuring_->load(keyOf("grid"));
    target_->setHarness(harness());
}

JobRequest RerunDialog::request() const {
    JobRequest request{
        .harness = harness(),
        .folder = pathIn(folder_),
        .solution = pathIn(solution_),
        .entry = entry_->text().trimmed().toStdString(),
        // "All" takes in the cases that are added before the job is run again.
        .cases = std::ssize(cases_->chosen()) == cases_->rowCount() ? "" : caseNumbersText(cases_->chosen()),
        .device = target_->device(),

        .target = target_->target()};
    measuring_->apply(request);
    return request;
}

QString RerunDialog::offerToCreate(bool creatable) {
    const bool native = harness() == HarnessKind::Native;
    const bool published = native && run_ != nullptr && run_->group->definition != nullptr;
    create_->setVisible(creatable && (official_ || published));
    createFrom_->setVisible(creatable && !official_);
    if (official_ && !native) {
        return language() == Language::PyTorch
                   ? tr("There is no job here yet. Creating it writes the problem, and a kernel that calls "
                        "its reference. That passes as it comes.")
                   : tr("There is no job here yet. Creating it writes the problem, and a kernel with the "
                        "right signature for you to fill in.");
    }
    return official_ || published ? tr("There is no job here yet. Creating it writes the published cases, a "
                                       "kernel and a reference.")
           : operation_.empty()   ? tr("There is no job here yet. Select a run or a problem before choosing "
                                         "Rerun, to create one for it.")
           : native && run_ != nullptr
               ? tr("There is no job here yet, and the library lacks this run's operation. %1.")
                     .arg(toQt(catalogAdvice(snapshot_->catalogDate())))
               : shown(official_.error().message) + '.';
}

Result<SweepPlan, QString> RerunDialog::plan() {
    const auto folder = pathIn(folder_);
    const auto held = folder.empty() ? std::nullopt : harnessOf(folder);
    const auto offer = offerToCreate(!held && !folder.empty());
    // A problem's own folder takes a solution in any language.
    form_->showRowOf(language_, harness() == HarnessKind::SolExecBench && (official_ || !held));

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

    if (!held) {
        return folder.empty() ? tr("Choose a folder for the job.") : offer;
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
    const auto variants = measuring_->variants();
    if (!variants) {
        return shown(variants.error() + ".");
    }
    JobRequest asked = request();
    asked.defines = variants->front();
    const auto made = planJob(asked);
    if (!made) {
        return shown(placed(made.error()));
    }
    return SweepPlan{*made, *variants, spreadOf(asked, target_->gpus(), measuring_->atOnce())};
}

QString RerunDialog::cautionsAbout(const SweepPlan& plan) const {
    const JobPlan& job = plan.base;
    QStringList parts;
    if (job.reference) {
        parts << tr("Starting runs imported code: the problem's reference.");
    }
    if (!operation_.empty() && lowered(job.operation) != lowered(operation_)) {
        parts << tr("This folder is for %1, so its trial won't stand beside the selected run.")
                     .arg(shown(job.operation));
    }
    const auto gpus = target_->gpus().value_or(DeviceList()).devices;
    const auto gpu = std::ranges::find(gpus, job.request.device, &DeviceInfo::index);
    const auto largest = std::ranges::max_element(job.cases, {}, &PlannedCase::deviceBytes);
    if (const auto fault = gpu != gpus.end() && largest != job.cases.end()
                               ? tooLargeFor(largest->deviceBytes, gpu->memoryBytes)
                               : std::nullopt) {
        parts << tr("Case %1 %2.").arg(largest->number).arg(toQt(*fault));
    }
    parts << whatIsLeft(job) << shown(joined(job.remarks, " "));
    return parts.join(' ').simplified();
}

void RerunDialog::refresh() {
    const bool native = harness() == HarnessKind::Native;
    form_->showRowOf(solution_, !native);
    form_->showRowOf(entry_, !native && !solution_->text().isEmpty() && !solution_->text().endsWith(".json"));

    const auto made = plan();
    notice_->setText(made ? cautionsAbout(*made) : made.error());
    readReference_->setVisible(made && made->base.reference);
    measuring_->showFor(harness(), made && made->variants.size() > 1 ? &*made : nullptr);
    command_->setPlainText(made ? toQt(made->base.described()) : QString());
    caseCount_->setText(
        cases_->rowCount() > 0
            ? tr("%1 of %2").arg(cases_->chosen().size()).arg(toQt(counted(cases_->rowCount(), "case")))
            : tr("Cases"));
    edit_->setVisible(static_cast<bool>(made));
    start_->setEnabled(static_cast<bool>(made));
    (create_->isHidden() ? start_ : create_)->setDefault(true);
}

void RerunDialog::createFolder(const std::optional<std::filesystem::path>& solProblem) {
    // The sample's manifests aren't in the worker's library.
    const auto operation = run_ != nullptr ? library_.manifestsOf(*run_).operation : std::nullopt;
    const auto create = [solProblem, official = official_, kind = harness(), tongue = language(),
                         folder = pathIn(folder_), snapshot = snapshot_, run = run_,
                         json = operation ? operation->json : ""](Library& library) -> Result<Done> {
        if (solProblem || official) {
            const auto problem = solProblem ? readSolProblem(*solProblem) : official;
            return problem ? createJob(folder, *problem, kind, tongue) : problem.error();
        }
        const auto lookup = [&](const Digest& digest) {
            const auto stored = library.catalog().manifestJson(digest);
            return digest == run->group->definition->digest ? json : stored ? *stored : "";
        };
        const auto problem =
            publishedProblem(*snapshot, *run->group->definition, run->group->workload, lookup);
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
    measuring_->save(keyOf("grid"));
    const QString own = "runner/problems/" + plainName(operation_);
    settings_.setValue(own + "/harness", harnesses_->checkedId());
    settings_.setValue(own + "/language", language_->currentIndex());
}

void RerunDialog::start() {
    // Afresh, as the files may have been edited since.
    if (auto made = plan()) {
        remember();
        made->base.noteCommit();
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
