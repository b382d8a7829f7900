#pragma once

#include <QSettings>
#include <QWidget>

namespace ks::runner {

/// In the user's editor; or, if there is none that takes a line, in a viewer.
void openSource(const QString& file, int line, const QSettings& settings, QWidget* parent);
/// Code that is in no file of its own.
void showPython(const QString& title, std::string_view code, QWidget* parent);

/// Asks for the editor's command.
void chooseEditor(QSettings& settings, QWidget* parent);

} // namespace ks::runner
