#include "models/library/setting_store.h"

#include "models/hardware/gpu_identity.h"
#include "models/library/connection.h"
#include "models/library/tables.h"

namespace ks {
namespace {

/// Under any spelling. Returns whether there were any.
bool deletePeaks(SQLite::Database& database, const std::string& gpu) {
    int deleted = 0;
    for (const auto& known : loadTable<GpuPeaks>(database)) {
        deleted += isSameGpu(known.name, gpu)
                       ? execute(database, "DELETE FROM gpu_peaks WHERE name = ?", known.name)
                       : 0;
    }
    return deleted > 0;
}

} // namespace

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

Result<Done> SettingStore::remember(const GpuPeaks& peaks) {
    return database_->writing([&] {
        if (const auto fault = peaks.fault()) {
            throw Refusal(*fault);
        }
        deletePeaks(*database_, peaks.name);
        TableWriter<GpuPeaks>(*database_).put(peaks, OnConflict::Replace);
        return Done();
    });
}

Result<Done> SettingStore::forgetPeaks(const std::string& gpu) {
    return database_->writing([&] {
        if (!deletePeaks(*database_, gpu)) {
            throw Refusal("you have given no peaks for " + excerpt(gpu));
        }
        return Done();
    });
}

Result<Done> SettingStore::remember(const OwnFormulas& formulas) {
    return database_->writing([&] {
        execute(*database_, "DELETE FROM formulas WHERE operation = ?", formulas.operation);
        if (!formulas.empty()) {
            TableWriter<OwnFormulas>(*database_).put(formulas, OnConflict::Replace);
        }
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
