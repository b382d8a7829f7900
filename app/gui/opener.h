#pragma once

#include "models/session/library_session.h"

#include <QFileDialog>

class QMimeData;

namespace ks {

/// Every way in which files and text reach the library from the window: dialogs, drops, pastes and arguments.
class Opener : public QObject {
    Q_OBJECT
public:
    Opener(LibrarySession& library, QWidget* window);

    /// Makes the whole window a drop target. Call it once its widgets exist.
    void takeDrops();
    /// Each is read with the options that `manner` has.
    void openPaths(const QStringList& paths, const Input& manner = {});
    void chooseFiles() { choose(QFileDialog::ExistingFiles); }
    void chooseFilesAs(const std::string& format) { choose(QFileDialog::ExistingFiles, {.format = format}); }
    void chooseFilesAgain() { choose(QFileDialog::ExistingFiles, {.evenIfRemoved = true}); }
    void chooseFolder() { choose(QFileDialog::Directory); }
    void paste();

signals:
    /// What was pasted or dropped is a run's digest or permalink.
    void runNamed(const QString& name);
    void announced(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void choose(QFileDialog::FileMode mode, const Input& manner = {});
    void open(const QMimeData& data, const std::string& name);

    LibrarySession& library_;
    QWidget* window_;
};

} // namespace ks
