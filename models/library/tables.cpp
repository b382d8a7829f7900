#include "models/library/tables.h"

#include <algorithm>

namespace ks {

void bindValue(SQLite::Statement& statement, int index, const Digest& value) {
    statement.bindNoCopy(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
}

void bindValue(SQLite::Statement& statement, int index, const std::string& value) {
    statement.bindNoCopy(index, value);
}

void bindValue(SQLite::Statement& statement, int index, const std::vector<std::string>& value) {
    statement.bind(index, joined(value, "\n"));
}

void bindValue(SQLite::Statement& statement, int index, const Instant& value) {
    statement.bindNoCopy(index, value.text);
}

void bindValue(SQLite::Statement& statement, int index, Status value) {
    statement.bind(index, std::string(nameOf(value)));
}

void bindValue(SQLite::Statement& statement, int index, std::int64_t value) {
    statement.bind(index, value);
}

void bindValue(SQLite::Statement& statement, int index, double value) {
    statement.bind(index, value);
}

void bindValue(SQLite::Statement& statement, int index, bool value) {
    statement.bind(index, value ? 1 : 0);
}

void readValue(const SQLite::Column& column, Digest& value) {
    const auto* bytes = static_cast<const std::uint8_t*>(column.getBlob());
    if (column.getBytes() != std::ssize(value.bytes)) {
        throwDamagedLibrary("a digest has the wrong length");
    }
    std::copy_n(bytes, value.bytes.size(), value.bytes.begin());
}

void readValue(const SQLite::Column& column, std::string& value) {
    value = column.getString();
}

void readValue(const SQLite::Column& column, std::vector<std::string>& value) {
    if (const auto text = column.getString(); !text.empty()) {
        for (const auto line : split(text, "\n")) {
            value.emplace_back(line);
        }
    }
}

void readValue(const SQLite::Column& column, Instant& value) {
    auto instant = Instant::parse(column.getText());
    if (!instant) {
        throwDamagedLibrary("a date is unreadable");
    }
    value = std::move(*instant);
}

void readValue(const SQLite::Column& column, Status& value) {
    const auto* name = std::ranges::find(statusNames, std::string_view(column.getText()));
    if (name == statusNames.end()) {
        throwDamagedLibrary("a status is unreadable");
    }
    value = static_cast<Status>(name - statusNames.begin());
}

void readValue(const SQLite::Column& column, std::int64_t& value) {
    value = column.getInt64();
}

void readValue(const SQLite::Column& column, double& value) {
    value = column.getDouble();
}

void readValue(const SQLite::Column& column, bool& value) {
    value = column.getInt() != 0;
}

std::string upsertSql(std::string_view table, const std::vector<std::string>& columns) {
    std::vector<std::string> parameters;
    std::vector<std::string> incoming;
    for (const auto& column : columns) {
        parameters.push_back(fmt::format("?{}", parameters.size() + 2));
        incoming.push_back("excluded." + column);
    }
    return fmt::format("INSERT INTO {0} ({1}) VALUES ({2}) ON CONFLICT DO UPDATE SET ({1}) = ({3}) WHERE ?1 "
                       "AND ({1}) IS NOT ({3})",
                       table, joined(columns, ", "), joined(parameters, ", "), joined(incoming, ", "));
}

std::optional<Instant> loadCatalogDate(SQLite::Database& database) {
    std::optional<Instant> date;
    readValue(database.execAndGet("SELECT max(catalog_date) FROM imports"), date);
    return date;
}

Records loadRecords(SQLite::Database& database) {
    const SQLite::Transaction oneMoment(database);
    return {.operations = loadTable<Operation>(database),
            .workloads = loadTable<Workload>(database),
            .implementations = loadTable<Implementation>(database),
            .protocols = loadTable<Protocol>(database),
            .environments = loadTable<Environment>(database),
            .runs = loadTable<RunRecord>(database),
            .pages = loadTable<RunPage>(database),
            .catalog = {.date = loadCatalogDate(database),
                        .sources = loadTable<Source>(database),
                        .projects = loadTable<Project>(database),
                        .operations = loadTable<OperationListing>(database),
                        .authorships = loadTable<Authorship>(database),
                        .runs = loadTable<RunListing>(database)}};
}

} // namespace ks
