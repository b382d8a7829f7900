#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ks::cli {

/// Aligned columns for a terminal. Control characters are shown, not obeyed. Without a width, as in a pipe,
/// a table is as wide as its cells.
class TextTable {
public:
    enum class Align {
        Left,
        Right,
        Whole, ///< Left, and like a number never cut or wrapped.
    };
    struct Column {
        std::string heading;
        Align align = Align::Left;
    };

    /// Cells wider than `maxWidth` are cut short with an ellipsis.
    explicit TextTable(std::vector<Column> columns, std::size_t maxWidth = std::string::npos);

    void add(const std::vector<std::string>& cells);

    /// Long texts go on over further lines. Empty if there are no rows.
    std::string wrapped(std::optional<std::size_t> width) const;

    struct Fitted {
        std::string text;
        std::vector<std::string> leftOut; ///< Headings.
    };
    /// A line for each row. Long texts lose their middle, and then whole columns go.
    Fitted cut(std::optional<std::size_t> width) const;

private:
    using Row = std::vector<std::string>;
    using Widths = std::vector<std::optional<std::size_t>>; ///< Empty for a column that is left out.

    /// Narrows the widest texts, none below `least`, and returns whether all then fits.
    bool narrow(Widths& widths, std::size_t room, std::size_t least) const;
    std::vector<std::size_t> bySpareness() const;
    std::string line(const Row& row, const Widths& widths) const;

    std::vector<Column> columns_;
    std::size_t maxWidth_;
    Widths widths_;
    std::vector<Row> rows_; ///< The headings first.
};

} // namespace ks::cli
