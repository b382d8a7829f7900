#pragma once

#include "models/session/library_session.h"
#include "models/session/selection.h"

class QWidget;

namespace ks {

/// Opens a dialog that lists what was imported, and removes an import.
void showImports(QWidget* parent, LibrarySession& library, Selection& selection);
void backUpLibrary(QWidget* parent, LibrarySession& library);
/// Asks for a file, and writes the runs to it as a bundle.
void exportBundle(QWidget* parent, LibrarySession& library, const std::vector<const Run*>& runs);

} // namespace ks
