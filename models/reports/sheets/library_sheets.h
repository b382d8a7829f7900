#pragma once

#include "models/catalog/changes.h"
#include "models/catalog/import_entry.h"
#include "models/notes/notebook.h"
#include "models/reports/sheets/sheet.h"

// Sheets of a library's own affairs. Scripts depend on their columns' names: add more, but never rename one.
namespace ks {

Sheet notesSheet(const Snapshot& snapshot, std::vector<Note> notes);
Sheet importsSheet(std::vector<ImportEntry> imports);
/// What `first` and the later imports did.
Sheet changesSheet(std::vector<LibraryChange> changes, const ImportEntry& first, RankBy basis);

} // namespace ks
