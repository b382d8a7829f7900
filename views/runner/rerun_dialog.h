#pragma once

#include "models/session/library_session.h"
#include "runner/jobs/new_job.h"
#include "runner/jobs/sweep_plan.h"
#include "runner/queue/job_models.h"
#include "runner/queue/surveyor.h"

#include <QDialog>
#include <QSettings>
#include <QTimer>

class QButtonGroup;
class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace ks {
class Banner;
}

namespace ks::runner {

class FormRows;
class MeasuringForm;
class TargetForm;

/// Sets a job up, and shows what it will execute.
class RerunDialog : public QDialog {
    Q_OBJECT
public:
    /// `run` is of the problem and of the library's current snapshot. It may be null, and the problem empty.
    RerunDialog(const Run* run, std::string problem, LibrarySession& library, Surveyor& surveyor,
                QSettings& settings, QWidget* parent);

signals:
    /// With one variant, it is a single job.
    void planned(const ks::runner::SweepPlan& plan);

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
    Language language() const;
    QString keyOf(const char* name) const;
    void loadPaths();
    JobRequest request() const;
    /// Or why it can't start, in words for the banner.
    Result<SweepPlan, QString> plan();
    /// Shows the buttons that could make a job of a folder that holds none, and says what they do.
    QString offerToCreate(bool creatable);
    /// All that the user should know before they start it.
    QString cautionsAbout(const SweepPlan& plan) const;
    void refresh();
    void createFolder(const std::optional<std::filesystem::path>& solProblem);
    void remember();
    void start();

    LibrarySession& library_;
    QSettings& settings_;
    SnapshotPtr snapshot_; ///< Keeps run_ alive.
    const Run* run_;
    std::string operation_;
    Result<SolProblem> official_; ///< From the library.
    bool narrowsCases_ = true;    ///< To the run's one case, the first time that there are any.
    QTimer edited_;

    FormRows* form_ = nullptr;
    QButtonGroup* harnesses_ = nullptr;

    QLineEdit* folder_ = nullptr;

    QLineEdit* solution_ = nullptr;
    QLineEdit* entry_ = nullptr;
    TargetForm* target_ = nullptr;
    QComboBox* language_ = nullptr;
    MeasuringForm* measuring_ = nullptr;
    CaseChoiceModel* cases_ = nullptr;
    QLabel* caseCount_ = nullptr;
    Banner* notice_ = nullptr;
    QPushButton* create_ = nullptr;
    QPushButton* createFrom_ = nullptr;
    QPushButton* readReference_ = nullptr;
    QPushButton* edit_ = nullptr;
    QPlainTextEdit* command_ = nullptr;
    QPushButton* start_ = nullptr;
};

} // namespace ks::runner
