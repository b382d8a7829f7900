#pragma once

#include "models/items/library_session.h"

namespace ks {

struct CatalogDownload;

/// Downloads the catalog on a thread of its own, so that a slow server holds nothing else up, and imports it.
class CatalogUpdater : public QObject {
    Q_OBJECT
public:
    explicit CatalogUpdater(LibrarySession& library) : library_(library) {}
    ~CatalogUpdater() override;

    bool downloading() const { return downloading_; }
    void start();
    void cancel() { stop_.request_stop(); }

signals:
    void started();
    void progressed(int percent);
    /// With what to tell the user; empty if the import has begun.
    void finished(const QString& message);
    void problemFound(const ks::Problem& problem);

private:
    void download(const std::vector<ImportEntry>& imported);
    void finish(const Result<CatalogDownload>& result);

    LibrarySession& library_;
    bool downloading_ = false;
    std::stop_source stop_;
    QThreadPool thread_;
};

} // namespace ks
