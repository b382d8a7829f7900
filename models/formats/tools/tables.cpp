#include "models/formats/tools/tables.h"

#include "models/formats/tools/tool_trials.h"

#include <algorithm>
#include <numeric>

namespace ks {
namespace {

/// A cell in quotation marks may hold line breaks.
constexpr std::size_t maxLinesPerRow = 50;

bool hasOpenQuote(std::string_view text) {
    return std::ranges::count(text, '"') % 2 != 0;
}

/// The place of the quotation mark that ends a cell, or else the record's size. Two together stand for one,
/// and one with more text after it is itself.
std::size_t closingQuote(std::string_view record, std::size_t opening, char separator) {
    for (auto at = record.find('"', opening + 1); at != npos; at = record.find('"', at + 1)) {
        const auto next = record.find_first_not_of(separator == '\t' ? " " : " \t", at + 1);
        if (next == npos || record[next] == separator) {
            return at;
        }
        at += record[at + 1] == '"' ? 1U : 0U;
    }
    return record.size();
}

/// How many lines the row at the first has. 0 if its quotation marks are never closed.
std::size_t linesOfRow(std::span<const std::string> lines, char separator) {
    const std::string_view first = lines.front();
    if (!hasOpenQuote(first) || !(first.starts_with('"') || contains(first, std::string{separator, '"'}))) {
        return 1;
    }
    const auto rest = lines.subspan(1, std::min(lines.size() - 1, maxLinesPerRow));
    const auto last = std::ranges::find_if(rest, hasOpenQuote);
    // A line that starts with a quoted cell is the next row, and this one was cut.
    const bool swallowsRow =
        std::any_of(rest.begin(), last, [](const std::string& line) { return line.starts_with('"'); });
    return last != rest.end() && !swallowsRow ? static_cast<std::size_t>(last - rest.begin()) + 2 : 0;
}

/// Without the marks that only ever stand between thousands.
std::string withoutSpaces(std::string_view cell) {
    std::string plain(cell);
    for (const std::string_view mark : {" ", "\u202F", "'", "\u2019"}) {
        for (auto at = plain.find(mark); at != npos; at = plain.find(mark, at + 1)) {
            const auto after = std::string_view(plain).substr(at + mark.size());
            if (at > 0 && isDigit(plain[at - 1]) &&
                std::min(after.size(), after.find_first_not_of("0123456789")) == 3) {
                plain.erase(at, mark.size());
            }
        }
    }
    return plain;
}

std::optional<double> numberWith(std::string_view text, char decimalMark) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    const char groupMark = decimalMark == '.' ? ',' : '.';
    const auto whole = text.substr(0, text.find_first_of(std::string{decimalMark, 'e', 'E'}));
    if (text.substr(whole.size()).find(groupMark) != npos) {
        return std::nullopt;
    }
    if (const auto groups = split(whole.substr(whole.starts_with('-') ? 1 : 0), {&groupMark, 1});
        groups.size() > 1) {
        const auto first = groups.front();
        if (first.empty() || first.size() > 3 || first.front() == '0' ||
            !std::all_of(groups.begin() + 1, groups.end(),
                         [](std::string_view group) { return group.size() == 3; })) {
            return std::nullopt;
        }
    }
    std::string plain(text);
    std::erase(plain, groupMark);
    std::ranges::replace(plain, decimalMark, '.');
    return parseNumber(plain);
}

/// With a decimal point, and with a decimal comma.
std::array<std::optional<double>, 2> readingsOf(std::string_view cell) {
    constexpr std::size_t longest = 64;
    if (cell.empty() || cell.size() > longest || !isDigit(cell.back())) {
        return {};
    }
    const auto plain = withoutSpaces(cell);
    return {numberWith(plain, '.'), numberWith(plain, ',')};
}

std::vector<std::size_t> allColumnsOf(const TextTable& table) {
    std::vector<std::size_t> columns(table.heading.cells.size());
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
}

} // namespace

Cells cellsOf(std::string_view record, char separator) {
    Cells cells;
    for (bool more = !trimmed(record).empty() || record.find(separator) != npos; more;) {
        const auto start = record.find_first_not_of(separator == '\t' ? " " : " \t");
        if (start != npos && record[start] == '"') {
            const auto end = closingQuote(record, start, separator);
            cells.emplace_back(trimmed(replaced(record.substr(start + 1, end - start - 1), R"("")", R"(")")));
            record.remove_prefix(end);
        } else {
            cells.emplace_back(trimmed(record.substr(0, record.find(separator))));
        }
        const auto next = record.find(separator);
        more = next != npos;
        record.remove_prefix(more ? next + 1 : 0);
    }
    return cells;
}

std::optional<std::size_t> TextTable::column(std::string_view name) const {
    const auto found =
        std::ranges::find(heading.cells, name, [](const std::string& cell) { return lowered(cell); });
    return found != heading.cells.end() ? std::optional<std::size_t>(found - heading.cells.begin())
                                        : std::nullopt;
}

HeadingTest headingWith(std::vector<std::string_view> names) {
    return [names = std::move(names)](std::string_view line) -> std::optional<char> {
        for (const char separator : findAnyCase(line, names.front()) != npos ? cellSeparators : "") {
            const TextTable table{{0, cellsOf(line, separator)}};
            if (std::ranges::all_of(names,
                                    [&](std::string_view name) { return table.column(name).has_value(); })) {
                return separator;
            }
        }
        return std::nullopt;
    };
}

bool hasHeading(std::string_view head, const HeadingTest& isHeading) {
    return isPlainText(head) && std::ranges::any_of(split(head, "\n"), [&](std::string_view line) {
               return isHeading(asSeen(line)).has_value();
           });
}

std::vector<TextTable> readTables(TextLines& lines, const HeadingTest& isHeading) {
    std::vector<std::string> all;
    std::size_t bytes = 0;
    const auto count = [&bytes](std::size_t more) {
        bytes += more;
        if (bytes > maxTableBytes) {
            throw UnreadableInput("it takes over 256 MiB as a table, which is the limit. Split it");
        }
    };
    while (const auto line = lines.next()) {
        count(all.emplace_back(asSeen(line->text)).size() + sizeof(std::string));
    }
    std::vector<TextTable> tables;
    for (std::size_t at = 0; at < all.size(); ++at) {
        const auto number = static_cast<std::int64_t>(at) + 1;
        if (const auto separator = isHeading(all[at])) {
            tables.push_back({{number, cellsOf(all[at], *separator)}, *separator});
        } else if (!tables.empty() && !isFence(all[at])) {
            TextTable& table = tables.back();
            const auto length = linesOfRow(std::span(all).subspan(at), table.separator);
            auto record = std::move(all[at]);
            for (std::size_t more = 1; more < length; ++more) {
                record.append("\n").append(all[++at]);
            }
            TableRow row{number, cellsOf(record, table.separator), length == 0};
            count(row.cells.size() * sizeof(std::string));
            if (!std::ranges::all_of(row.cells, &std::string::empty)) {
                table.rows.push_back(std::move(row));
            }
        }
    }
    return tables;
}

bool readRunByTable(TextLines& lines, Reading& reading, const HeadingTest& isHeading, ReadTable readOne) {
    ToolTrials trials(reading);
    for (const auto& table : readTables(lines, isHeading)) {
        readOne(table, reading, trials);
        trials.endRun();
    }
    return trials.finish();
}

bool isWhole(const TableRow& row, std::size_t cells, ProblemLog& log) {
    if (row.cells.size() >= cells && !row.isCut) {
        return true;
    }
    const auto filled =
        std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
    if (row.isCut || filled > 2 || readingsOf(row.cells.front())[0]) {
        log.refuse(row.line, "this row is cut off or damaged");
    }
    return false;
}

NumberStyle::NumberStyle(const TextTable& table, std::span<const std::size_t> columns,
                         std::optional<char> assumed) {
    std::array<bool, 2> shown{};
    for (const auto& row : table.rows) {
        for (const auto column : columns) {
            const auto [point, comma] = readingsOf(row.at(column));
            shown[0] = shown[0] || (point && !comma);
            shown[1] = shown[1] || (comma && !point);
        }
    }
    decimalMark_ = shown[0] == shown[1] ? (shown[0] ? std::nullopt : assumed) : shown[0] ? '.' : ',';
}

NumberStyle::NumberStyle(const TextTable& table) : NumberStyle(table, allColumnsOf(table), std::nullopt) {
    // `1.234` alone is taken at its word, but for a table with semicolons, which a comma locale writes.
    const auto hasComma = [](const TableRow& row) {
        return std::ranges::any_of(
            row.cells, [](const std::string& cell) { return contains(cell, ",") && readingsOf(cell)[1]; });
    };
    if (!decimalMark_ && table.separator != ';' && std::ranges::none_of(table.rows, hasComma)) {
        decimalMark_ = '.';
    }
}

std::optional<double> NumberStyle::read(std::string_view cell) const {
    const auto [point, comma] = readingsOf(cell);
    if (!point || !comma || point == comma) {
        return point ? point : comma;
    }
    return !decimalMark_ ? std::nullopt : decimalMark_ == '.' ? point : comma;
}

bool NumberStyle::isAmbiguous(std::string_view cell) const {
    return !read(cell) && readingsOf(cell)[0];
}

} // namespace ks
