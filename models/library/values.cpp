#include "models/library/values.h"

#include "models/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ks {
namespace {

template <class Enum>
Enum readEnum(const SQLite::Column& column, std::span<const std::string_view> names) {
    const auto value = enumNamed<Enum>(names, textOf(column));
    if (!value) {
        throwDamagedLibrary(excerpt(column.getText()) + " is no known status or kind");
    }
    return *value;
}

} // namespace

void bindValue(SQLite::Statement& statement, int index, const Digest& value) {
    statement.bind(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
}

void bindValue(SQLite::Statement& statement, int index, const std::string& value) {
    statement.bind(index, value);
}

void bindValue(SQLite::Statement& statement, int index, const std::vector<std::string>& value) {
    statement.bind(index, joined(value, "\n"));
}

void bindValue(SQLite::Statement& statement, int index, const Instant& value) {
    statement.bind(index, value.text());
}

void bindValue(SQLite::Statement& statement, int index, Status value) {
    statement.bind(index, std::string(nameOf(value)));
}

void bindValue(SQLite::Statement& statement, int index, NoteKind value) {
    statement.bind(index, std::string(nameOf(value)));
}

void bindValue(SQLite::Statement& statement, int index, Precision value) {
    statement.bind(index, std::string(nameOf(value)));
}

void bindValue(SQLite::Statement& statement, int index, const Axes& value) {
    statement.bind(index, describeAxes(value));
}

void bindValue(SQLite::Statement& statement, int index, const SharedText& value) {
    // SQLiteCpp takes no views, and a buffer that stays spares an allocation for each text.
    thread_local std::string copy;
    statement.bind(index, copy = value.view());
}

void bindValue(SQLite::Statement& statement, int index, const std::vector<DerivedAxis>& value) {
    std::vector<std::string> lines;
    lines.reserve(value.size());
    for (const auto& axis : value) {
        lines.push_back(axis.name + '=' + axis.expression);
    }
    bindValue(statement, index, lines);
}

void bindValue(SQLite::Statement& statement, int index, const std::vector<double>& value) {
    statement.bind(index, fmt::to_string(fmt::join(value, " ")));
}

void bindValue(SQLite::Statement& statement, int index, std::int64_t value) {
    statement.bind(index, value);
}

void bindValue(SQLite::Statement& statement, int index, std::uint32_t value) {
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
    value = std::string(textOf(column));
}

void readValue(const SQLite::Column& column, SharedText& value) {
    value = textOf(column);
}

void readValue(const SQLite::Column& column, std::vector<std::string>& value) {
    if (const auto text = textOf(column); !text.empty()) {
        const auto lines = split(text, "\n");
        value.assign(lines.begin(), lines.end());
    }
}

void readValue(const SQLite::Column& column, Instant& value) {
    auto instant = Instant::parse(textOf(column));
    if (!instant) {
        throwDamagedLibrary("a date is unreadable");
    }
    value = std::move(*instant);
}

void readValue(const SQLite::Column& column, Status& value) {
    value = readEnum<Status>(column, statusNames);
}

void readValue(const SQLite::Column& column, NoteKind& value) {
    value = readEnum<NoteKind>(column, noteKindNames);
}

void readValue(const SQLite::Column& column, Precision& value) {
    value = readEnum<Precision>(column, precisionNames);
}

void readValue(const SQLite::Column& column, Axes& value) {
    const auto text = textOf(column);
    for (const auto part : text.empty() ? std::vector<std::string_view>() : split(text, ", ")) {
        const auto sign = part.find('=');
        const auto number = parseInteger(part.substr(sign + 1));
        if (!number) {
            throwDamagedLibrary("an axis is unreadable");
        }
        value.push_back({std::string(part.substr(0, sign)), *number});
    }
}

void readValue(const SQLite::Column& column, std::vector<DerivedAxis>& value) {
    std::vector<std::string> lines;
    readValue(column, lines);
    for (const auto& line : lines) {
        value.push_back({line.substr(0, line.find('=')), line.substr(line.find('=') + 1)});
    }
}

void readValue(const SQLite::Column& column, std::vector<double>& value) {
    if (const std::string_view text = column.getText(); !text.empty()) {
        for (const auto word : split(text, " ")) {
            const auto number = parseNumber(word);
            if (!number) {
                throwDamagedLibrary("a time is unreadable");
            }
            value.push_back(*number);
        }
    }
}

void readValue(const SQLite::Column& column, std::int64_t& value) {
    value = column.getInt64();
}

void readValue(const SQLite::Column& column, std::uint32_t& value) {
    value = column.getUInt();
}

void readValue(const SQLite::Column& column, double& value) {
    value = column.getDouble();
}

void readValue(const SQLite::Column& column, bool& value) {
    value = column.getInt() != 0;
}

std::string_view textOf(const SQLite::Column& column) {
    const auto* text = static_cast<const char*>(column.getBlob());
    return {text, static_cast<std::size_t>(column.getBytes())};
}

} // namespace ks
