#pragma once

#include "models/base/problem.h"

#include <QFileDialog>

#include <filesystem>
#include <functional>

// Ways to tell the user something, or ask. None blocks, and all keep imported text as text.
namespace ks {

/// In the status bar of the window that `from` belongs to.
void announce(QWidget* from, const QString& message);
void showFailure(QWidget* parent, const QString& title, const Problem& problem);
/// Before something is lost. `verb` is the button that goes ahead.
void confirm(QWidget* parent, const QString& question, const QString& detail, const QString& verb,
             const std::function<void()>& proceed);
void askForText(QWidget* parent, const QString& title, const QString& label, const QString& initial,
                const std::function<void(const QString&)>& take);

struct FileType {
    QString label;
    QString suffix;
};

struct SaveRequest {
    QString title;
    std::string name; ///< Any text, of which a file name is made.
    std::vector<FileType> types;
};

std::filesystem::path pathOf(const QString& file);
void askWhereToSave(QWidget* parent, const SaveRequest& request,
                    const std::function<void(const std::filesystem::path&)>& take);
/// Announces the file, or shows why it was not written.
void reportSaving(QWidget* parent, const std::filesystem::path& path, const Result<Done>& outcome);

} // namespace ks
