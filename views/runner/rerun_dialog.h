#pragma once

#include "models/session/library_session.h"
#include "runner/queue/job_models.h"
#include "runner/queue/surveyor.h"

#include <QDialog>
#include <QSettings>
#include <QTimer>

class QButtonGroup;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace ks {
class Banner;
}

namespace ks::runner {

class FormRows;
class TargetForm;

/// Sets a job up, and shows what it will execute.
class RerunDialog : public QDialog {
    Q_OBJECT
public:
    /// `run` says which problem is meant. It may be null, and is of the library's current snapshot.
    RerunDialog(const Run* run, LibrarySession& library, Surveyor& surveyor, QSettings& settings,
                QWidget* parent);

signals:
    void planned(const ks::runner::JobPlan& plan);

protected:
    void changeEvent(QEvent* event) override;

private:
    // In rerun_dialog_layout.cpp.
    QLayout* makeForm(Surveyor& surveyor);
    QLayout* makeCases();
    QLayout* makeFooter();
    QPushButton* makeChooser(QLineEdit* field, const QString& title, bool folder);
    void chooseFolder(const QString& title, const QString& start,
                      const std::function<void(const QString&)>& then);

    HarnessKind harness() const;
    QString keyOf(const char* name) const;
    void loadPaths();
    JobRequest request() const;
    /// Or why it can't start, in words for the banner.
    Result<JobPlan, QString> plan();
    void refresh();
    void createFolder(const std::optional<std::filesystem::path>& solProblem);
    void remember();
    void start();

    LibrarySession& library_;
    QSettings& settings_;
    SnapshotPtr snapshot_; ///< Keeps run_ alive.
    const Run* run_;
    std::string operation_;
    bool narrowsCases_ = true; ///< To the run's one case, the first time that there are any.
    QTimer edited_;

    FormRows* form_ = nullptr;
    QButtonGroup* harnesses_ = nullptr;
    QLabel* folderLabel_ = nullptr;
    QLineEdit* folder_ = nullptr;

    QLineEdit* solution_ = nullptr;
    QLineEdit* entry_ = nullptr;
    TargetForm* target_ = nullptr;
    QSpinBox* repeats_ = nullptr;
    QSpinBox* timeout_ = nullptr;
    CaseChoiceModel* cases_ = nullptr;
    QLabel* caseCount_ = nullptr;
    Banner* notice_ = nullptr;
    QPushButton* create_ = nullptr;
    QPushButton* createFrom_ = nullptr;
    QPushButton* edit_ = nullptr;
    QPlainTextEdit* command_ = nullptr;
    QPushButton* start_ = nullptr;
};

} // namespace ks::runner
