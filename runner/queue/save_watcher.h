#pragma once

#include "runner/jobs/job_plan.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace ks::runner {

/// Plans a job again whenever one of its files is saved with other contents.
class SaveWatcher : public QObject {
    Q_OBJECT

public:
    SaveWatcher();

    void watch(const JobPlan& plan);
    void stop();

signals:
    void saved(const ks::runner::JobPlan& plan);
    /// As it now is, the job can't be planned. It is still watched.
    void refused(const ks::Problem& problem);

private:
    void look();
    void addPaths(const JobPlan& plan);

    std::optional<JobPlan> last_;
    QFileSystemWatcher files_;
    QTimer settled_; ///< An editor's save may be several writes.
};

} // namespace ks::runner
