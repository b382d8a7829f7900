#include "views/dialogs/note_dialog.h"

#include "models/base/atomic_file.h"
#include "models/catalog/names.h"
#include "models/formats/note_file.h"
#include "models/library/note_store.h"
#include "models/reports/display.h"
#include "models/session/qt_text.h"
#include "views/common/prompts.h"
#include "views/common/widgets.h"
#include "views/dialogs/dialog_parts.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShortcut>

namespace ks {
namespace {

/// Every digit, so that saving it again changes nothing.
QString exactTime(std::int64_t nanoseconds) {
    const bool isLong = nanoseconds >= 1'000'000;
    return QString::number(static_cast<double>(nanoseconds) / (isLong ? 1e6 : 1e3), 'g', 16) +
           (isLong ? " ms" : " us");
}

std::optional<std::string> textOf(const QLineEdit* field) {
    const auto text = field->text().trimmed();
    return text.isEmpty() ? std::nullopt : std::optional(text.toStdString());
}

class NoteDialog : public QDialog {
public:
    NoteDialog(QWidget* parent, LibrarySession& library, const Note& note)
        : QDialog(parent), library_(library), note_(note) {
        const Run* run = library.snapshot()->find(note.run);
        auto* layout = dialogLayout(
            this, "noteDialog", note.id.empty() ? tr("Add a note") : tr("Edit the note"),
            shown(run != nullptr ? joined({runLabel(*run), run->group->title, formatPrimary(*run)})
                                 : "Run " + note.run.brief()) +
                '\n' + tr("A note stays in your library, and never changes the run's evidence level."));
        auto* row = new QHBoxLayout;
        row->setSpacing(2);
        kinds_ = addChoices(row, this,
                            {{"kindReproduced", toQt(titleOf(NoteKind::Reproduced))},
                             {"kindNotReproduced", toQt(titleOf(NoteKind::CouldNotReproduce))},
                             {"kindEnvironment", toQt(titleOf(NoteKind::Environment))},
                             {"kindRegression", toQt(titleOf(NoteKind::Regression))}});
        kinds_->button(static_cast<int>(note.kind))->setChecked(true);
        row->addStretch();
        layout->addLayout(row);

        text_->setPlainText(toQt(note.text));
        text_->setPlaceholderText(tr("What you observed, and on what"));
        text_->setTabChangesFocus(true);
        setRole(text_, "field");
        layout->addWidget(text_, 1);
        auto* form = new QFormLayout;
        const auto addField = [&](const char* name, const QString& label, const QString& hint,
                                  const QString& value) {
            auto* field = named(new QLineEdit(value), name, label);
            field->setPlaceholderText(hint);
            form->addRow(label, field);
            return field;
        };
        measured_ = addField("noteMeasured", tr("Measured time"), tr("Optional, as in 104.2 us"),
                             note.measuredNs ? exactTime(*note.measuredNs) : "");
        link_ = addField("noteLink", tr("Link"), tr("Optional, https://…"), toQt(note.link.value_or("")));
        author_ = addField("noteAuthor", tr("Your name"), tr("Optional, for colleagues"),
                           toQt(note.author.value_or("")));
        layout->addLayout(form);
        layout->addWidget(problem_);
        problem_->hide();
        addButtons(this, {}, save_, tr("Cancel"));

        connect(save_, &QPushButton::clicked, this, &NoteDialog::save);
        connect(new QShortcut(tr("Ctrl+Return"), this), &QShortcut::activated, save_, &QPushButton::click);
        entriesAtFirst_ = entries();
        text_->setFocus();
    }

    void reject() override {
        if (entries() == entriesAtFirst_) {
            QDialog::reject();
        } else {
            confirm(this, tr("Discard what you wrote?"), tr("The note has not been saved."), tr("Discard"),
                    [this] { done(Rejected); });
        }
    }

private:
    QStringList entries() const {
        return {QString::number(kinds_->checkedId()), text_->toPlainText(), measured_->text(), link_->text(),
                author_->text()};
    }

    void save() {
        Note note = note_;
        note.kind = static_cast<NoteKind>(kinds_->checkedId());
        note.text = text_->toPlainText().toStdString();
        note.link = textOf(link_);
        note.author = textOf(author_);
        note.measuredNs.reset();
        if (const auto typed = textOf(measured_)) {
            const auto time = parseMeasuredTime(*typed);
            if (!time) {
                setOptionalText(problem_, sentenceOf(time.error()));
                return;
            }
            note.measuredNs = *time;
        }
        save_->setEnabled(false);
        library_.perform([note](Library& library) { return library.notes().save(note); }, this,
                         [this](const Result<Note>& saved) {
                             save_->setEnabled(true);
                             if (saved) {
                                 announce(this, tr("Saved the note"));
                                 accept();
                             } else {
                                 setOptionalText(problem_, sentenceOf(saved.error().message));
                             }
                         });
    }

    LibrarySession& library_;
    Note note_;
    QStringList entriesAtFirst_;
    QButtonGroup* kinds_ = nullptr;
    QPlainTextEdit* text_ = named(new QPlainTextEdit, "noteText", tr("What you observed"));
    QLineEdit* measured_ = nullptr;
    QLineEdit* link_ = nullptr;
    QLineEdit* author_ = nullptr;
    QLabel* problem_ = makeLabel("noteProblem", Tone::Bad);
    QPushButton* save_ = makeButton("saveNote", tr("Save"));
};

} // namespace

void editNote(QWidget* parent, LibrarySession& library, const Note& note) {
    (new NoteDialog(parent->window(), library, note))->open();
}

void deleteNote(QWidget* parent, LibrarySession& library, const Note& note) {
    confirm(parent, QObject::tr("Delete this note? It can't be brought back."), shown(excerpt(note.text)),
            QObject::tr("Delete"), [&library, id = note.id] {
                library.perform([id](Library& target) { return target.notes().remove(id); });
            });
}

void exportNotes(QWidget* parent, const std::vector<Note>& notes) {
    askWhereToSave(parent,
                   {QObject::tr("Export %1").arg(toQt(counted(std::ssize(notes), "note"))),
                    "notes",
                    {{QObject::tr("Kernelscope notes"), "json"}}},
                   [parent, text = noteFileText(notes)](const std::filesystem::path& path) {
                       reportSaving(parent, path, writeAtomically(path, text));
                   });
}

} // namespace ks
