#pragma once

#include "models/catalog/records/records.h"
#include "models/library/schema.h"
#include "models/notes/notebook.h"

// Typed values to and from SQL columns.
namespace ks {

void bindValue(SQLite::Statement& statement, int index, const Digest& value);
void bindValue(SQLite::Statement& statement, int index, const std::string& value);
void bindValue(SQLite::Statement& statement, int index, const std::vector<std::string>& value);
void bindValue(SQLite::Statement& statement, int index, const Instant& value);
void bindValue(SQLite::Statement& statement, int index, Status value);
void bindValue(SQLite::Statement& statement, int index, NoteKind value);
void bindValue(SQLite::Statement& statement, int index, Precision value);
void bindValue(SQLite::Statement& statement, int index, const Axes& value);

void bindValue(SQLite::Statement& statement, int index, const SharedText& value);
void bindValue(SQLite::Statement& statement, int index, const std::vector<DerivedAxis>& value);
void bindValue(SQLite::Statement& statement, int index, const std::vector<double>& value);
void bindValue(SQLite::Statement& statement, int index, std::int64_t value);
void bindValue(SQLite::Statement& statement, int index, std::uint32_t value);
void bindValue(SQLite::Statement& statement, int index, double value);
void bindValue(SQLite::Statement& statement, int index, bool value);

template <class T>
void bindValue(SQLite::Statement& statement, int index, const std::optional<T>& value) {
    value ? bindValue(statement, index, *value) : statement.bind(index);
}

template <class T>
void bindValue(SQLite::Statement& statement, int index, const SharedOptional<T>& value) {
    value ? bindValue(statement, index, *value) : statement.bind(index);
}

void readValue(const SQLite::Column& column, Digest& value);
void readValue(const SQLite::Column& column, std::string& value);
void readValue(const SQLite::Column& column, SharedText& value);
void readValue(const SQLite::Column& column, std::vector<std::string>& value);
void readValue(const SQLite::Column& column, Instant& value);
void readValue(const SQLite::Column& column, Status& value);
void readValue(const SQLite::Column& column, NoteKind& value);
void readValue(const SQLite::Column& column, Precision& value);
void readValue(const SQLite::Column& column, Axes& value);

void readValue(const SQLite::Column& column, std::vector<DerivedAxis>& value);
void readValue(const SQLite::Column& column, std::vector<double>& value);
void readValue(const SQLite::Column& column, std::int64_t& value);
void readValue(const SQLite::Column& column, std::uint32_t& value);
void readValue(const SQLite::Column& column, double& value);
void readValue(const SQLite::Column& column, bool& value);

template <class T>
void readValue(const SQLite::Column& column, std::optional<T>& value) {
    if (!column.isNull()) {
        readValue(column, value.emplace());
    }
}

template <class T>
void readValue(const SQLite::Column& column, SharedOptional<T>& value) {
    if (!column.isNull()) {
        std::remove_cvref_t<decltype(*value)> present{};
        readValue(column, present);
        value = std::move(present);
    }
}

/// Its bytes, until the statement moves on.
std::string_view textOf(const SQLite::Column& column);

} // namespace ks
