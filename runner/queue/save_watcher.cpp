#include "runner/queue/save_watcher.h"

#include <QSet>

namespace ks::runner {

SaveWatcher::SaveWatcher() {
    settled_.setSingleShot(true);
    settled_.setInterval(300);
    connect(&files_, &QFileSystemWatcher::fileChanged, &settled_, qOverload<>(&QTimer::start));
    connect(&files_, &QFileSystemWatcher::directoryChanged, &settled_, qOverload<>(&QTimer::start));
    connect(&settled_, &QTimer::timeout, this, &SaveWatcher::look);
}

void SaveWatcher::watch(const JobPlan& plan) {
    stop();
    addPaths(last_.emplace(plan));
}

void SaveWatcher::stop() {
    last_.reset();
    settled_.stop();
    if (const auto paths = files_.files() + files_.directories(); !paths.isEmpty()) {
        files_.removePaths(paths);
    }
}

// Many editors save by replacing the file, which ends its watch and changes its folder.
void SaveWatcher::addPaths(const JobPlan& plan) {
    QSet<QString> paths;
    for (const auto& path : plan.originals()) {
        paths << QString::fromStdString(path) << QString::fromStdString(path.parent_path());
    }
    for (const auto& watched : files_.files() + files_.directories()) {
        paths.remove(watched);
    }
    if (!paths.isEmpty()) {
        files_.addPaths(paths.values());
    }
}

void SaveWatcher::look() {
    const auto plan = planJob(last_->request);
    addPaths(plan ? *plan : *last_);
    if (!plan) {
        emit refused(plan.error());
    } else if (plan->sourceDigest() != last_->sourceDigest()) {
        last_ = *plan;
        emit saved(*plan);
    }
}

} // namespace ks::runner
