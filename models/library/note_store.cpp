#include "models/library/note_store.h"

#include "models/library/connection.h"
#include "models/library/tables.h"

#include <algorithm>
#include <random>

namespace ks {
namespace {

std::optional<Note> storedNote(SQLite::Database& database, const std::string& id) {
    const auto found = loadTable<Note>(database, "id = ?", id);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void put(SQLite::Database& database, const Note& note) {
    TableWriter<Note>(database).put(note, OnConflict::Replace);
}

/// Whether `later` is `earlier`, or was made from it by editing.
bool follows(const Note& later, const Note& earlier) {
    return std::ranges::mismatch(earlier.versions, later.versions).in1 == earlier.versions.end();
}

std::string randomId() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

} // namespace

NoteArrival mergeNote(Connection& database, const Note& note) {
    // Rival wordings of a note have other ids in each library, but share its run and its time of writing.
    auto family = loadTable<Note>(
        database, "run = ?1 AND created_at = ?2 AND substr(versions, 1, 8) = substr(?3, 1, 8) AND id != ?4",
        note.run, note.createdAt, note.versions, note.id);
    const auto namesake = storedNote(database, note.id);
    if (namesake && namesake->run == note.run) {
        family.insert(family.begin(), *namesake);
    }
    if (std::ranges::any_of(family, [&](const Note& ours) { return follows(ours, note); })) {
        return NoteArrival::Known;
    }
    const auto earlier = std::ranges::find_if(family, [&](const Note& ours) { return follows(note, ours); });
    const bool idIsTaken = namesake.has_value();
    Note kept = note;
    kept.id = earlier != family.end() ? earlier->id : idIsTaken ? randomId() : note.id;
    put(database, kept);
    return earlier != family.end() ? NoteArrival::Edited
           : idIsTaken             ? NoteArrival::Rival
                                   : NoteArrival::Added;
}

Result<Note> NoteStore::save(Note note) {
    return database_->writing([&] {
        if (const auto fault = note.fault()) {
            throw Refusal(*fault);
        }
        const auto stored = storedNote(*database_, note.id);
        if (stored && stored->versionMark() == note.versionMark()) {
            return *stored;
        }
        note.updatedAt = Instant::at(currentTime());
        // If another program has edited it since it was read, that wording is not overwritten.
        if (note.id.empty() || (stored && stored->versions != note.versions)) {
            note.id = randomId();
            note.createdAt = note.updatedAt;
        }
        note.versions.push_back(note.versionMark());
        put(*database_, note);
        return note;
    });
}

Result<Done> NoteStore::remove(const std::string& id) {
    return database_->writing([&] {
        execute(*database_, "DELETE FROM notes WHERE id = ?", id);
        return Done();
    });
}

} // namespace ks
