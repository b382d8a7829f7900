#include "views/dialogs/issue_dialog.h"

#include "models/reports/issue_report.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/dialogs/dialog_parts.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace ks {
namespace {

class IssueDialog : public QDialog {
public:
    IssueDialog(QWidget* parent, SnapshotPtr snapshot, const Run& run)
        : QDialog(parent), snapshot_(std::move(snapshot)), run_(run) {
        auto* layout = dialogLayout(
            this, "issueDialog", tr("Report an issue with this run"),
            tr("Kernelscope sends nothing. Copy the report, or open it in your browser on "
               "KernelIndex's tracker at github.com, where you can read it over and submit it."));
        auto* row = new QHBoxLayout;
        row->setSpacing(2);
        using enum IssueReason;
        reasons_ = addChoices(row, this,
                              {{"reasonResult", toQt(titleOf(IncorrectResult))},
                               {"reasonAttribution", toQt(titleOf(WrongAttribution))},
                               {"reasonLicence", toQt(titleOf(Licence))},
                               {"reasonComparability", toQt(titleOf(Comparability))},
                               {"reasonOther", toQt(titleOf(Other))}});
        row->addStretch();
        layout->addLayout(row);
        details_->setPlaceholderText(tr("What is wrong, and how you know"));
        preview_->setReadOnly(true);
        preview_->setFont(Theme::monospaceFont());
        for (auto* field : {details_, preview_}) {
            field->setTabChangesFocus(true);
            setRole(field, "field");
            layout->addWidget(field, field == preview_ ? 3 : 1);
        }
        layout->addWidget(outcome_);
        auto* copy = makeButton("copyIssue", tr("Copy the report"));
        auto* open = makeButton("openIssue", tr("Open on the tracker"));
        addButtons(this, {copy}, open, tr("Close"));
        resize(fontMetrics().averageCharWidth() * 116, fontMetrics().height() * 35);

        const auto refresh = [this] { preview_->setPlainText(toQt(report().text())); };
        connect(reasons_, &QButtonGroup::idClicked, this, refresh);
        connect(details_, &QPlainTextEdit::textChanged, this, refresh);
        connect(copy, &QPushButton::clicked, this, [this] {
            QGuiApplication::clipboard()->setText(preview_->toPlainText());
            outcome_->setText(tr("Copied."));
        });
        connect(open, &QPushButton::clicked, this, &IssueDialog::openTracker);
        refresh();
        details_->setFocus();
    }

private:
    IssueReport report() const {
        return issueReportOn(*snapshot_, run_, static_cast<IssueReason>(reasons_->checkedId()),
                             details_->toPlainText().toStdString());
    }

    void openTracker() {
        const auto prepared = report();
        if (!prepared.addressHoldsAll) {
            QGuiApplication::clipboard()->setText(details_->toPlainText());
        }
        const bool opened =
            QDesktopServices::openUrl(QUrl::fromEncoded(QByteArray::fromStdString(prepared.address)));
        outcome_->setText(
            !opened ? tr("No browser could be opened. Copy the report, and file it at "
                         "github.com/SamMausberg/KernelIndex/issues.")
            : prepared.addressHoldsAll
                ? tr("Opened in your browser.")
                : tr("Opened in your browser. The details were too long to go along: paste them there."));
    }

    SnapshotPtr snapshot_;
    const Run& run_;
    QButtonGroup* reasons_ = nullptr;
    QPlainTextEdit* details_ = named(new QPlainTextEdit, "issueDetails", tr("What is wrong"));
    QPlainTextEdit* preview_ = named(new QPlainTextEdit, "issuePreview", tr("The report"));
    QLabel* outcome_ = makeLabel("issueOutcome", Tone::Muted);
};

} // namespace

void reportIssue(QWidget* parent, const SnapshotPtr& snapshot, const Run& run) {
    (new IssueDialog(parent->window(), snapshot, run))->open();
}

} // namespace ks
