#pragma once

#include "models/session/library_session.h"

#include <QWidget>

namespace ks {

/// Asks for files, and first whether they may replace a source that the trial has.
void attachSource(QWidget* parent, LibrarySession& library, const Trial& trial);
/// Asks for a folder, and overwrites nothing in it.
void restoreSource(QWidget* parent, const std::shared_ptr<const Trial>& trial);

} // namespace ks
