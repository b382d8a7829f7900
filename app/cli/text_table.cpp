#include "app/cli/text_table.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks::cli {

TextTable::TextTable(std::vector<Column> columns, std::size_t maxWidth)
    : columns_(std::move(columns)), maxWidth_(maxWidth), widths_(columns_.size()) {
    std::vector<std::string> headings;
    std::ranges::transform(columns_, std::back_inserter(headings), &Column::heading);
    add(headings);
}

void TextTable::add(const std::vector<std::string>& cells) {
    auto& row = rows_.emplace_back(columns_.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
        const auto safe = printable(cells.at(i));
        for (std::string_view rest = safe; !rest.empty();) {
            const char32_t next = takeCodePoint(rest);
            const bool isCut = row[i].width + 1 >= maxWidth_ && !rest.empty();
            appendCodePoint(row[i].text, isCut ? U'…' : next);
            row[i].width += isCut ? 1 : terminalWidth(next);
            if (isCut) {
                break;
            }
        }
        widths_[i] = std::max(widths_[i], row[i].width);
    }
}

std::string TextTable::text() const {
    std::string text;
    if (rows_.size() == 1) {
        return text;
    }
    for (const auto& row : rows_) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths_[i] - row[i].width, ' ');
            line +=
                (columns_[i].align == Align::Right ? padding + row[i].text : row[i].text + padding) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += line.empty() ? "" : line + '\n';
    }
    return text;
}

} // namespace ks::cli
