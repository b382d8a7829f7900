#pragma once

#include "models/session/library_session.h"

class QWidget;

namespace ks {

/// Opens a dialog for a note, which is new if it has no id. It stays open until the note is saved.
void editNote(QWidget* parent, LibrarySession& library, const Note& note);
/// Asks first.
void deleteNote(QWidget* parent, LibrarySession& library, const Note& note);
/// As a file that a colleague can import.
void exportNotes(QWidget* parent, const std::vector<Note>& notes);

} // namespace ks
