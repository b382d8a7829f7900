#pragma once

#include "models/session/library_session.h"
#include "models/session/selection.h"
#include "runner/queue/job_models.h"
#include "runner/queue/save_watcher.h"
#include "runner/queue/surveyor.h"
#include "views/pages/page.h"

#include <QSettings>

class QCheckBox;
class QLabel;
class QPushButton;
class QTabWidget;

namespace ks {
class TableView;
}

namespace ks::runner {

class JobView;
class SweepView;

/// The queue of reruns, and the job that is selected in it.
class RunnerPage : public Page {
    Q_OBJECT
public:
    explicit RunnerPage(const Workspace& workspace);
    ~RunnerPage() override;

    const JobQueue& queue() const { return queue_; }

    void addToRunMenu(QMenu* menu) override;
    /// False while jobs run. It then asks whether to cancel them, and if so closes the window after them.
    bool mayClose() override;
    void libraryChanged() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeading(QAction* rerun);
    const Job* current() const { return queue_.find(currentId_); }
    void showJob(int id);
    void refresh();
    void setUpJob(const Run* run, const std::string& problem);
    void connectSweeps();
    void arrangeTabs();
    void runOnSave(const JobPlan& plan);
    void enqueue(const JobPlan& plan);
    void runAgain();
    void draftNote();
    void finish(int id);

    Selection& selection_;
    LibrarySession& library_;
    QSettings& settings_;
    JobQueue queue_;
    Surveyor surveyor_;
    SaveWatcher watcher_;
    int savedJobId_ = 0; ///< The last that a save has started.
    int currentId_ = 0;
    bool closing_ = false;

    QAction* again_;
    JobModel* model_;
    TableView* table_;
    JobView* view_;
    SweepView* sweep_;
    QTabWidget* tabs_;
    QCheckBox* onSave_;
    QLabel* devices_;
    QPushButton* cancel_ = nullptr;
    QPushButton* openTrial_ = nullptr;
    QPushButton* attach_ = nullptr;
};

} // namespace ks::runner
