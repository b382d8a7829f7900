#pragma once

#include "models/items/library_session.h"
#include "models/items/selection.h"
#include "runner/queue/job_models.h"
#include "runner/queue/surveyor.h"

#include <QSettings>
#include <QWidget>

class QLabel;
class QPushButton;

namespace ks {
class TableView;
}

namespace ks::runner {

class JobView;

/// The queue of reruns, and the job that is selected in it.
class RunnerPane : public QWidget {
    Q_OBJECT
public:
    RunnerPane(Selection& selection, LibrarySession& library, QSettings& settings, QAction* rerun);
    ~RunnerPane() override;

    const JobQueue& queue() const { return queue_; }

    QAction* againAction() const { return again_; }
    /// False while jobs run. It then asks whether to cancel them, and if so closes the window after them.
    bool mayClose();

signals:
    /// It has something to show.
    void attentionWanted();
    void trialRequested(ks::TrialId trial);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeading(QAction* rerun);
    const Job* current() const { return queue_.find(currentId_); }
    void showJob(int id);
    void refresh();
    void setUpJob();
    void enqueue(const JobPlan& plan);
    void runAgain();
    void draftNote();
    void finish(int id);

    Selection& selection_;
    LibrarySession& library_;
    QSettings& settings_;
    JobQueue queue_;
    Surveyor surveyor_;
    int currentId_ = 0;
    bool closing_ = false;

    QAction* again_;
    JobModel* model_;
    TableView* table_;
    JobView* view_;
    QLabel* devices_;
    QPushButton* cancel_ = nullptr;
    QPushButton* openTrial_ = nullptr;
    QPushButton* attach_ = nullptr;
};

} // namespace ks::runner
