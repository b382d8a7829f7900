// Notes, saved searches and settings in a library.
#include "models/library/note_store.h"

#include "models/library/tables.h"
#include "models/library/transactions.h"

#include <algorithm>
#include <random>

namespace ks {
namespace {

constexpr std::size_t idLength = 32;

std::optional<Note> storedNote(SQLite::Database& database, const std::string& id) {
    const auto found = loadTable<Note>(database, "id = ?", id);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void put(SQLite::Database& database, const Note& note) {
    TableWriter<Note>(database).put(note, OnConflict::Replace);
}

/// Whether `later` is `earlier`, or was made from it by editing.
bool follows(const Note& later, const Note& earlier) {
    return later.run == earlier.run &&
           std::ranges::mismatch(earlier.versions, later.versions).in1 == earlier.versions.end();
}

std::string randomId() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

} // namespace

NoteArrival mergeNote(SQLite::Database& database, const Note& note) {
    const auto ours = storedNote(database, note.id);
    if (ours && follows(*ours, note)) {
        return NoteArrival::Known;
    }
    if (!ours || follows(note, *ours)) {
        put(database, note);
        return ours ? NoteArrival::Edited : NoteArrival::Added;
    }
    // The id follows from the note's, so that importing the rival again, or its next edit, finds it.
    Note rival = note;
    rival.id = Digest::of(note.id).hex().substr(0, idLength);
    const auto arrival = mergeNote(database, rival);
    return arrival == NoteArrival::Added ? NoteArrival::Rival : arrival;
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
