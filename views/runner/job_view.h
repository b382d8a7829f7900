#pragma once

#include "models/items/problem_model.h"
#include "runner/queue/job_models.h"

#include <QSettings>
#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QTabWidget;

namespace ks {
class Selection;
class SheetView;
class TableView;
} // namespace ks

namespace ks::runner {

class SamplesView;

/// One job: its verdict and cases, over its log, its messages, its kernels, a case's samples and its command.
class JobView : public QWidget {
    Q_OBJECT
public:
    JobView(const JobQueue& queue, QSettings& settings, Selection& selection);

    void showJob(int id);

signals:
    /// For the selected case, with the job's files as they were.
    void inspectionWanted(const ks::runner::JobPlan& plan);

private:
    enum Tab { LogTab, MessagesTab, KernelsTab, SamplesTab, CommandTab };

    void refresh();
    void appendLog(int lines);
    void showCase();
    void inspect(bool profiles);
    /// Turns to what matters most in a job that has ended.
    void turnToOutcome();

    const JobQueue& queue_;
    int id_ = 0;
    std::vector<Problem> messages_; ///< The rows of messageModel_.
    JobCaseModel* caseModel_;
    ProblemModel* messageModel_;
    QLabel* verdict_;
    TableView* cases_;
    QTabWidget* tabs_;
    QPlainTextEdit* log_;
    SheetView* kernels_;
    QLabel* kernelNote_;
    QPushButton* profile_;
    QPushButton* sanitize_;
    QLabel* caseText_;
    SamplesView* samples_;
    QPlainTextEdit* command_;
};

/// Read-only, in the fixed-width font.
QPlainTextEdit* makeTextPane(const char* objectName, const QString& accessibleName);

} // namespace ks::runner
