#pragma once

#include "models/library/library.h"
#include "models/notes/notebook.h"

namespace ks {

class Connection;

/// The user's notes on runs. Library::notebook() reads them.
class NoteStore {
public:
    explicit NoteStore(Connection& database) : database_(&database) {}

    /// Adds a note that has no id, or edits one. Returns it as it is stored.
    Result<Note> save(Note note);
    Result<Done> remove(const std::string& id);

private:
    Connection* database_;
};

/// Adds a colleague's note, or takes their edit of it, and never loses a wording of ours. The caller holds
/// the transaction.
NoteArrival mergeNote(Connection& database, const Note& note);

} // namespace ks
