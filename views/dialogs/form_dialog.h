#pragma once

#include "models/session/library_session.h"
#include "models/session/qt_text.h"
#include "views/common/widgets.h"
#include "views/dialogs/dialog_parts.h"

#include <QFormLayout>
#include <QLineEdit>

namespace ks {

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
        addButtons(this, {}, proceed_, tr("Cancel"));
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

} // namespace ks
