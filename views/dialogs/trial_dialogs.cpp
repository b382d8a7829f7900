#include "views/dialogs/trial_dialogs.h"

#include "models/base/atomic_file.h"
#include "models/library/setting_store.h"
#include "models/library/submission_export.h"
#include "models/library/trial_store.h"
#include "models/session/qt_text.h"
#include "models/trials/operation_index.h"
#include "models/trials/progress.h"
#include "views/common/prompts.h"
#include "views/common/translated.h"
#include "views/dialogs/form_dialog.h"

#include <QCheckBox>
#include <QCompleter>
#include <QPlainTextEdit>

namespace ks {
namespace {

QString subjectOf(const Trial& trial) {
    return tr("Trial %1").arg(trial.id) + " · " + shown(joined({trial.solution, trial.operation}));
}

std::optional<std::string> typedIn(const QLineEdit* field) {
    return field->text().trimmed().isEmpty() ? std::nullopt
                                             : std::optional(field->text().trimmed().toStdString());
}

} // namespace

void editTrial(QWidget* parent, LibrarySession& library, const Trial& trial) {
    auto* dialog = new FormDialog(parent, tr("Rename or annotate"), subjectOf(trial), tr("Save"));
    auto* name =
        dialog->addField("trialNameField", tr("Name"), shown(trial.solution), toQt(trial.name.value_or("")));
    auto* commit =
        dialog->addField("trialCommitField", tr("Commit"), tr("Optional"), toQt(trial.commit.value_or("")));
    auto* gpu =
        dialog->addField("trialGpuField", tr("GPU"), tr("Such as B200"), toQt(trial.gpu.value_or("")));
    auto* note = named(new QPlainTextEdit(toQt(trial.note)), "trialNoteField", tr("Note"));
    note->setPlaceholderText(tr("What you changed, or want to remember"));
    note->setTabChangesFocus(true);
    setRole(note, "field");
    dialog->addRow(tr("Note"), note);
    QWidget::setTabOrder(name, commit);
    QWidget::setTabOrder(commit, gpu);
    QWidget::setTabOrder(gpu, note);
    dialog->openFor(
        library,
        [name, commit, gpu, note, id = trial.id] {
            const TrialWording wording{name->text().toStdString(),
                                       note->toPlainText().trimmed().toStdString(), std::nullopt,
                                       commit->text().toStdString(), gpu->text().toStdString()};
            return [id, wording](Library& store) { return store.trials().describe(id, wording); };
        },
        [](Done) {});
}

void linkTrial(QWidget* parent, LibrarySession& library, const Assessment& assessment) {
    const SuiteLink& link = *assessment.link;
    auto* dialog = new FormDialog(
        parent, tr("Link to an operation"),
        subjectOf(*assessment.trial) + '\n' +
            tr("Its suite, bounds and ranking are that operation's. Leave it empty to have it found."),
        tr("Link"));
    auto* field = makeComboBox("linkedOperation", tr("Operation"), 40);
    field->setEditable(true);
    field->setInsertPolicy(QComboBox::NoInsert);
    if (link.operation != nullptr) {
        field->addItem(toQt(link.operation->name));
    }
    for (const KnownOperation* other : link.alternatives) {
        field->addItem(toQt(other->name));
    }
    QStringList names;
    for (const auto& [key, operation] : assessment.snapshot->operations()) {
        names << toQt(operation.name);
    }
    names.sort();
    field->setCompleter(new QCompleter(names, field));
    field->completer()->setFilterMode(Qt::MatchContains);
    field->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    dialog->addRow(tr("Operation"), field);
    auto* all =
        named(new QCheckBox(tr("Its other versions too")), "linkAllVersions", tr("Its other versions too"));
    // Traces that name no operation may be of several.
    all->setChecked(link.problemName != unknownOperation);
    dialog->addRow({}, all);
    dialog->openFor(
        library,
        [field, all, assessor = library.assessor(), trial = assessment.listed] {
            return [name = field->currentText().trimmed().toStdString(), together = all->isChecked(),
                    assessor, trial](Library& store) -> Result<Done> {
                const auto operation =
                    name.empty() ? name : OperationIndex(*assessor->snapshot()).nameFor(*trial, name);
                if (!operation) {
                    return operation.error();
                }
                return store.trials().link(together ? versionsOf(*assessor->linkOf(trial), *assessor)
                                                    : std::vector{trial},
                                           name.empty() ? std::nullopt : std::optional(*operation));
            };
        },
        [](Done) {});
}

void removeTrials(QWidget* parent, LibrarySession& library, const std::vector<TrialId>& ids) {
    const auto only = ids.size() == 1 ? library.trial(ids.front()) : nullptr;
    confirm(
        parent,
        only ? tr("Remove the trial %1?").arg(shown(only->title())) : tr("Remove %1 trials?").arg(ids.size()),
        tr("Their names and notes go too. Trace files stay where they are, but a rerun's results can't be "
           "brought back."),
        tr("Remove"),
        [&library, ids] { library.perform([ids](Library& store) { return store.trials().remove(ids); }); });
}

void exportSubmission(QWidget* parent, LibrarySession& library, const AssessmentPtr& assessment) {
    const Trial& trial = *assessment->trial;
    auto* dialog = new FormDialog(parent, tr("Export as a KernelIndex submission"),
                                  subjectOf(trial) + '\n' +
                                      tr("The bundle has your times as measured. Nothing is sent."),
                                  tr("Export…"));
    const std::array fields{
        dialog->addField("submissionProject", tr("Project"), tr("Your team or library"),
                         shown(trial.solution)),
        dialog->addField("submissionRepository", tr("Repository"), tr("Optional, https://…")),
        dialog->addField("submissionCommit", tr("Commit"), tr("Optional, all 40 digits")),
        dialog->addField("submissionLanguage", tr("Language"), tr("Optional, as in cuda or triton")),
        dialog->addField("submissionLicense", tr("Licence"), tr("Optional, as in Apache-2.0"))};
    for (std::size_t i = 1; i < fields.size(); ++i) {
        QWidget::setTabOrder(fields.at(i - 1), fields.at(i));
    }
    auto* withSource =
        named(new QCheckBox(tr("Include its source")), "submissionSource", tr("Include its source"));
    dialog->addRow({}, withSource);
    withSource->setVisible(!trial.sources.empty());
    QWidget::setTabOrder(fields.back(), withSource);
    dialog->openFor(
        library,
        [fields, withSource, assessment] {
            const Submitter submitter{typedIn(fields[0]).value_or(""),
                                      typedIn(fields[1]),
                                      typedIn(fields[2]),
                                      typedIn(fields[3]),
                                      typedIn(fields[4]),
                                      withSource->isChecked()};
            return [assessment, submitter](const Library& store) {
                return submissionOf(store, *assessment, submitter);
            };
        },
        [parent, &library, name = trial.title()](const std::string& bundle) {
            askWhereToSave(parent, {tr("Export the submission"), name, {{tr("Submission bundle"), "json"}}},
                           [parent, bundle, file = library.path()](const std::filesystem::path& path) {
                               reportSaving(
                                   parent, path,
                                   isPartOfLibrary(path, file)
                                       ? Problem{.message = "this is the library itself. Choose another file"}
                                       : writeAtomically(path, bundle));
                           });
        });
}

void chooseWatchedFolder(QWidget* parent, LibrarySession& library) {
    auto* dialog =
        named(new QFileDialog(parent, tr("Watch a folder for new traces")), "watchChooser", tr("The folder"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [&library](const QString& folder) {
        library.perform([path = pathOf(folder).string()](Library& store) {
            return store.settings().change(Setting::WatchedFolder, path);
        });
    });
    dialog->open();
}

} // namespace ks
