#include "models/library/setting_store.h"

#include "models/library/connection.h"
#include "models/library/tables.h"

namespace ks {

Result<std::optional<std::string>> SettingStore::find(Setting setting) const {
    return database_->guarded([&] {
        SQLite::Statement select(*database_, "SELECT value FROM settings WHERE name = ?");
        select.bind(1, std::string(nameOf(setting)));
        return select.executeStep() ? std::optional(select.getColumn(0).getString()) : std::nullopt;
    });
}

Result<Done> SettingStore::change(Setting setting, const std::optional<std::string>& value) {
    return database_->writing([&] {
        const std::string name(nameOf(setting));
        execute(*database_, "DELETE FROM settings WHERE name = ?", name);
        if (value) {
            execute(*database_, "INSERT INTO settings VALUES (?, ?)", name, *value);
        }
        return Done();
    });
}

Result<Done> SettingStore::saveSearch(const SavedSearch& search) {
    return database_->writing([&] {
        if (trimmed(search.name).empty() || trimmed(search.query).empty()) {
            throw Refusal("a saved search needs a name and a query");
        }
        TableWriter<SavedSearch>(*database_).put(search, OnConflict::Replace);
        return Done();
    });
}

Result<Done> SettingStore::remember(const KnownTable& table) {
    return database_->writing([&] {
        TableWriter<KnownTable>(*database_).put(table, OnConflict::Replace);
        return Done();
    });
}

Result<Done> SettingStore::deleteSearch(const std::string& name) {
    return database_->writing([&] {
        if (execute(*database_, "DELETE FROM saved_searches WHERE name = ?", name) == 0) {
            throw Refusal("no saved search is called " + excerpt(name));
        }
        return Done();
    });
}

} // namespace ks
