#pragma once

#include "models/formats/record_sink.h"
#include "models/library/schema.h"

namespace ks {

/// Adds a colleague's note, or takes their edit of it, and never loses a wording of ours.
NoteArrival mergeNote(SQLite::Database& database, const Note& note);

} // namespace ks
