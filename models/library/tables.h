#pragma once

#include "models/base/text.h"
#include "models/library/row_reader.h"

#include <fmt/format.h>

// Typed records to and from SQL rows, by the column lists of columns.h.
namespace ks {

struct ColumnNames {
    std::vector<std::string> names;

    template <class T>
    static std::vector<std::string> of() {
        ColumnNames list;
        const T record{};
        Table<T>::columns(record, list);
        return list.names;
    }
    void operator()(const char* name, const auto& /*value*/, Recurs = {}) { names.emplace_back(name); }
    template <class Optional, class T = std::remove_cvref_t<decltype(*Optional())>>
    void inlined(const Optional& /*value*/) {
        for (auto& name : of<T>()) {
            names.push_back(std::move(name));
        }
    }
};

struct ColumnBinder {
    SQLite::Statement& statement;
    int index = 0; ///< Of the last parameter bound.

    void operator()(const char* /*name*/, const auto& value, Recurs = {}) {
        bindValue(statement, ++index, value);
    }
    template <class T>
    void inlined(const Shared<T>& value) {
        Table<T>::columns(*value, *this);
    }
    void inlined(const auto& value) {
        using T = std::remove_cvref_t<decltype(*value)>;
        if (value) {
            Table<T>::columns(*value, *this);
        } else {
            const T absent{};
            Table<T>::columns(absent, [&](const auto&... /*column*/) { statement.bind(++index); });
        }
    }
};

/// Reads a row's columns, in order.
void readRow(SQLite::Statement& statement, auto&... values) {
    int index = 0;
    (readValue(statement.getColumn(index++), values), ...);
}

/// Runs one statement with its parameters, and returns how many rows it changed.
int execute(SQLite::Database& database, const std::string& sql, const auto&... parameters) {
    SQLite::Statement statement(database, sql);
    int index = 0;
    (bindValue(statement, ++index, parameters), ...);
    return statement.exec();
}

/// `condition` is SQL of ours, never imported text: that goes in the parameters.
template <class T>
void appendRecords(std::vector<T>& records, SQLite::Database& database, std::string_view table,
                   std::string_view condition, const auto&... parameters) {
    SQLite::Statement select(database, fmt::format("SELECT {} FROM {} WHERE {}",
                                                   joined(ColumnNames::of<T>(), ", "), table, condition));
    [[maybe_unused]] int index = 0;
    (bindValue(select, ++index, parameters), ...);
    RowReader reader(select);
    while (select.executeStep()) {
        reader.read(records.emplace_back());
    }
}

template <class T>
std::vector<T> selectRecords(SQLite::Database& database, std::string_view table, std::string_view condition,
                             const auto&... parameters) {
    std::vector<T> records;
    appendRecords(records, database, table, condition, parameters...);
    return records;
}

template <class T>
std::vector<T> loadTable(SQLite::Database& database, std::string_view condition = "TRUE",
                         const auto&... parameters) {
    return selectRecords<T>(database, Table<T>::name, condition, parameters...);
}

/// A plain insert of the column `owner`, then a record's columns.
std::string insertSql(std::string_view table, std::string_view owner,
                      const std::vector<std::string>& columns);

template <class T>
void insertRecord(SQLite::Statement& insert, const auto& owner, const T& record) {
    ColumnBinder bind{insert};
    bind("owner", owner);
    Table<T>::columns(record, bind);
    insert.exec();
    insert.reset();
}

enum class OnConflict { Keep, Replace };

/// An upsert whose first parameter says whether to replace. It writes nothing when nothing would change.
std::string upsertSql(std::string_view table, const std::vector<std::string>& columns);

template <class T>
class TableWriter {
public:
    explicit TableWriter(SQLite::Database& database)
        : upsert_(database, upsertSql(Table<T>::name, columns())) {}

    /// `manifest` is the id of the manifest that the record belongs to, if it has a digest. Returns whether a
    /// row changed.
    bool put(const T& record, OnConflict conflict, std::int64_t manifest = 0) {
        ColumnBinder bind{upsert_};
        bind("replace", conflict == OnConflict::Replace);
        if constexpr (belongsToManifest) {
            bind("manifest", manifest);
        }
        Table<T>::columns(record, bind);
        const int changed = upsert_.exec();
        upsert_.reset();
        return changed > 0;
    }

private:
    static constexpr bool belongsToManifest = requires(T record) { record.digest; };

    static std::vector<std::string> columns() {
        auto names = ColumnNames::of<T>();
        if constexpr (belongsToManifest) {
            names.insert(names.begin(), "manifest");
        }
        return names;
    }

    SQLite::Statement upsert_;
};

/// What an import brought with a manifest: the bits of import_manifests.brought.
enum class Brought : std::uint8_t { Manifest = 1, Page = 2, Columns = 4 };

/// An SQL condition on import_manifests.
inline std::string broughtWith(Brought what) {
    return fmt::format("brought & {} != 0", static_cast<int>(what));
}

// In record_loading.cpp.

std::string loadRecordsStamp(SQLite::Database& database);

// With `beforeImport`, these two leave out what that import and later ones brought.

/// The date of the newest export that was imported.
std::optional<Instant> loadCatalogDate(SQLite::Database& database,
                                       std::optional<std::int64_t> beforeImport = {});
Records loadRecords(SQLite::Database& database, std::optional<std::int64_t> beforeImport = {});

} // namespace ks
