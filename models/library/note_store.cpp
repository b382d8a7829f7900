// Notes, saved searches and settings in a library.
#include "models/library/note_store.h"

#include "models/library/tables.h"
#include "models/library/transactions.h"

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

NoteArrival mergeNote(SQLite::Database& database, const Note& note) {
    // Rival wordings of a note have other ids in each library, but share its run and its time of writing.
    auto family = loadTable<Note>(database, "run = ?1 AND (id = ?2 OR created_at = ?3) ORDER BY id != ?2",
                                  note.run, note.id, note.createdAt);
    if (std::ranges::any_of(family, [&](const Note& ours) { return follows(ours, note); })) {
        return NoteArrival::Known;
    }
    const auto earlier = std::ranges::find_if(family, [&](const Note& ours) { return follows(note, ours); });
    const bool idIsTaken = storedNote(database, note.id).has_value();
    Note kept = note;
    kept.id = earlier != family.end() ? earlier->id : idIsTaken ? randomId() : note.id;
    put(database, kept);
    return earlier != family.end() ? NoteArrival::Edited
           : idIsTaken             ? NoteArrival::Rival
                                   : NoteArrival::Added;
}

Result<Notebook> Library::notebook() const {
    return reading([&] {
        Notebook notebook{loadTable<Note>(*database_, "TRUE ORDER BY created_at, rowid"),
                          loadTable<SavedSearch>(*database_, "TRUE ORDER BY name")};
        SQLite::Statement select(*database_, "SELECT name, value FROM settings");
        while (select.executeStep()) {
            if (const auto setting = enumNamed<Setting>(settingNames, select.getColumn(0).getText())) {
                notebook.settings[*setting] = select.getColumn(1).getString();
            }
        }
        return notebook;
    });
}

Result<Note> Library::saveNote(Note note) {
    return writing([&] {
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

Result<Done> Library::deleteNote(const std::string& id) {
    return writing([&] {
        execute(*database_, "DELETE FROM notes WHERE id = ?", id);
        return Done();
    });
}

Result<Done> Library::saveSearch(const SavedSearch& search) {
    return writing([&] {
        if (trimmed(search.name).empty() || trimmed(search.query).empty()) {
            throw Refusal("a saved search needs a name and a query");
        }
        TableWriter<SavedSearch>(*database_).put(search, OnConflict::Replace);
        return Done();
    });
}

Result<Done> Library::deleteSearch(const std::string& name) {
    return writing([&] {
        if (execute(*database_, "DELETE FROM saved_searches WHERE name = ?", name) == 0) {
            throw Refusal("no saved search is called " + excerpt(name));
        }
        return Done();
    });
}

Result<Done> Library::changeSetting(Setting setting, const std::optional<std::string>& value) {
    return writing([&] {
        const std::string name(nameOf(setting));
        execute(*database_, "DELETE FROM settings WHERE name = ?", name);
        if (value) {
            execute(*database_, "INSERT INTO settings VALUES (?, ?)", name, *value);
        }
        return Done();
    });
}

} // namespace ks
