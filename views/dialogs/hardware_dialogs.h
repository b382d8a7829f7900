#pragma once

#include "models/session/library_session.h"

class QWidget;

// What the user can add to the figures that floors rest on.
namespace ks {

class Selection;

/// Lists the peaks of every known GPU, to add one or change one.
void showGpus(QWidget* parent, LibrarySession& library, Selection& selection);
void editPeaks(QWidget* parent, LibrarySession& library, const std::string& gpu);
/// Asks for a problem's formulas of bytes and FLOPs.
void editFormulas(QWidget* parent, LibrarySession& library, const SnapshotPtr& snapshot,
                  const std::string& problem);

} // namespace ks
