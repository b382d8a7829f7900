#pragma once

#include "models/session/library_session.h"

namespace ks {

/// Downloads something on a thread of its own, so that a slow server holds nothing else up, and imports it.
class Updater : public QObject {
    Q_OBJECT
public:
    explicit Updater(LibrarySession& library) : library_(library) {}
    ~Updater() override;

    bool downloading() const { return downloading_; }
    void cancel() { stop_.request_stop(); }

signals:
    void started();
    void progressed(int percent);
    /// With what to tell the user; empty if the import has begun.
    void finished(const QString& message);
    void problemFound(const ks::Problem& problem);

protected:
    LibrarySession& library() const { return library_; }
    /// False while another download is under way.
    bool begin();
    enum class OnCancel { Discard, Finish };
    /// `work` runs on the download's thread. What it returns runs on this one, and must call end(). It may
    /// throw Cancelled.
    void download(std::function<std::function<void()>(const Monitor&)> work,
                  OnCancel onCancel = OnCancel::Discard);
    void end(const QString& message);

private:
    LibrarySession& library_;
    bool downloading_ = false;
    std::stop_source stop_;
    QThreadPool thread_;
};

} // namespace ks
