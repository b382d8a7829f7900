#pragma once

#include <string>
#include <vector>

namespace ks::cli {

/// Aligned columns for a terminal. Control characters are shown, not obeyed.
class TextTable {
public:
    enum class Align { Left, Right };
    struct Column {
        std::string heading;
        Align align = Align::Left;
    };

    /// Cells wider than `maxWidth` are cut short with an ellipsis.
    explicit TextTable(std::vector<Column> columns, std::size_t maxWidth = std::string::npos);

    void add(const std::vector<std::string>& cells);
    /// Empty if there are no rows.
    std::string text() const;

private:
    struct Cell {
        std::string text;
        std::size_t width = 0;
    };

    std::vector<Column> columns_;
    std::size_t maxWidth_;
    std::vector<std::size_t> widths_;
    std::vector<std::vector<Cell>> rows_; ///< The headings first.
};

} // namespace ks::cli
