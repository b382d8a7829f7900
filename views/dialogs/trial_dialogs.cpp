#include "views/dialogs/trial_dialogs.h"

#include "models/formats/atomic_file.h"
#include "models/items/qt_text.h"
#include "models/library/submission_export.h"
#include "views/common/prompts.h"
#include "views/common/widgets.h"
#include "views/dialogs/dialog_parts.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace ks {
namespace {

QString tr(const char* text) {
    return QObject::tr(text);
}

/// A dialog of fields, which stays open with the cause when what they say is refused.
class FormDialog : public QDialog {
public:
    FormDialog(QWidget* parent, const QString& title, const QString& subject, const QString& verb)
        : QDialog(parent), form_(new QFormLayout), problem_(makeLabel("formProblem", Tone::Bad)),
          proceed_(makeButton("formProceed", verb)) {
        auto* layout = dialogLayout(this, "trialDialog", title, subject);
        layout->addLayout(form_);
        layout->addWidget(problem_);
        problem_->hide();
        addButtons(this, {}, proceed_, ks::tr("Cancel"));
    }

    QLineEdit* addField(const char* name, const QString& label, const QString& hint,
                        const QString& value = {}) {
        auto* field = named(new QLineEdit(value), name, label);
        field->setPlaceholderText(hint);
        addRow(label, field);
        return field;
    }

    void addRow(const QString& label, QWidget* field) {
        form_->addRow(label, field);
        if (form_->rowCount() == 1) {
            field->setFocus();
        }
        setTabOrder(field, proceed_);
    }

    /// `makeWork` gives the work for LibrarySession::perform(), and `then` takes its value.
    void openFor(LibrarySession& library, const auto& makeWork, const auto& then) {
        connect(proceed_, &QPushButton::clicked, this, [this, &library, makeWork, then] {
            proceed_->setEnabled(false);
            library.perform(makeWork(), this, [this, then](const auto& result) {
                proceed_->setEnabled(true);
                if (result) {
                    accept();
                    then(*result);
                } else {
                    setOptionalText(problem_, sentenceOf(result.error().message));
                }
            });
        });
        open();
    }

private:
    QFormLayout* form_;
    QLabel* problem_;
    QPushButton* proceed_;
};

QString subjectOf(const Trial& trial) {
    return tr("Trial %1").arg(trial.id) + " · " + shown(joined({trial.solution, trial.operation}));
}

std::optional<std::string> given(const QLineEdit* field) {
    return field->text().trimmed().isEmpty() ? std::nullopt
                                             : std::optional(field->text().trimmed().toStdString());
}

} // namespace

void editTrial(QWidget* parent, LibrarySession& library, const Trial& trial) {
    auto* dialog = new FormDialog(parent, tr("Rename or annotate"), subjectOf(trial), tr("Save"));
    auto* name =
        dialog->addField("trialNameField", tr("Name"), shown(trial.solution), toQt(trial.name.value_or("")));
    auto* note = named(new QPlainTextEdit(toQt(trial.note)), "trialNoteField", tr("Note"));
    note->setPlaceholderText(tr("What you changed, or want to remember"));
    note->setTabChangesFocus(true);
    setRole(note, "field");
    dialog->addRow(tr("Note"), note);
    QWidget::setTabOrder(name, note);
    dialog->openFor(
        library,
        [name, note, id = trial.id] {
            const TrialWording wording{name->text().toStdString(),
                                       note->toPlainText().trimmed().toStdString()};
            return [id, wording](Library& store) { return store.describeTrial(id, wording); };
        },
        [](Done) {});
}

void removeTrials(QWidget* parent, LibrarySession& library, const std::vector<TrialPtr>& trials) {
    std::vector<TrialId> ids;
    std::ranges::transform(trials, std::back_inserter(ids), &Trial::id);
    confirm(
        parent,
        trials.size() == 1 ? tr("Remove the trial %1?").arg(shown(trials.front()->title()))
                           : tr("Remove %1 trials?").arg(trials.size()),
        tr("Their names and notes go too. Trace files stay where they are, but a rerun's results can't be "
           "brought back."),
        tr("Remove"),
        [&library, ids] { library.perform([ids](Library& store) { return store.removeTrials(ids); }); });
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
    dialog->openFor(
        library,
        [fields, assessment] {
            const Submitter submitter{given(fields[0]).value_or(""), given(fields[1]), given(fields[2]),
                                      given(fields[3]), given(fields[4])};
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
            return store.changeSetting(Setting::WatchedFolder, path);
        });
    });
    dialog->open();
}

} // namespace ks
