#pragma once

#include "models/formats/format.h"

// Text with commas, semicolons or tabs between its cells, among titles and a program's output.
namespace ks {

inline constexpr std::size_t maxTableBytes = 256 * mebibyte;
inline constexpr std::string_view cellSeparators = "\t;,";

/// Each without the white space around it.
using Cells = std::vector<std::string>;

Cells cellsOf(std::string_view record, char separator);

struct TableRow {
    std::int64_t line = 0;
    Cells cells;
    bool isCut = false; ///< Its last cell's quotation marks aren't closed.

    /// Empty where the row has none.
    std::string_view at(std::optional<std::size_t> column) const {
        return column < cells.size() && column ? std::string_view(cells[*column]) : std::string_view();
    }
};

struct TextTable {
    TableRow heading;
    char separator = ',';
    std::vector<TableRow> rows; ///< Every line up to the next heading that isn't empty, whatever it holds.

    /// By its heading, in any letter case. `name` must be in lower case.
    std::optional<std::size_t> column(std::string_view name) const;
};

/// Says with which separator a line is a heading, if it is one.
using HeadingTest = std::function<std::optional<char>(std::string_view line)>;

/// Takes a line for a heading if it has all these cells. They must be in lower case, and outlive the test.
HeadingTest headingWith(std::vector<std::string_view> names);
/// For a probe.
bool hasHeading(std::string_view head, const HeadingTest& isHeading);

/// A heading that comes again starts another table: a rerun's.
std::vector<TextTable> readTables(TextLines& lines, const HeadingTest& isHeading);

class ToolTrials;
using ReadTable = void (*)(const TextTable&, Reading&, ToolTrials&);
/// Reads each of them as a run of its own.
bool readRunByTable(TextLines& lines, Reading& reading, const HeadingTest& isHeading, ReadTable readOne);

/// Refuses a row that lacks some of these first cells, unless it is no row at all but a line of other text.
bool isWhole(const TableRow& row, std::size_t cells, ProblemLog& log);

/// How one table writes its numbers, which follows the writer's locale: `8,26` or `8.26`, `6.179.424` or
/// `6,179,424`.
class NumberStyle {
public:
    /// `assumed` is the decimal mark, unless the cells show another. Without one, `1,234` can't be read.
    NumberStyle(const TextTable& table, std::span<const std::size_t> columns, std::optional<char> assumed);
    /// Of all columns. A comma between cells can't well be one in numbers too.
    explicit NumberStyle(const TextTable& table);

    /// Empty for any other text, and for `nan`.
    std::optional<double> read(std::string_view cell) const;
    /// Whether it is a number that could be read in two ways.
    bool isAmbiguous(std::string_view cell) const;

private:
    std::optional<char> decimalMark_;
};

} // namespace ks
