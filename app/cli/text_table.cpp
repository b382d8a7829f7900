#include "app/cli/text_table.h"

#include "models/base/text.h"

#include <algorithm>
#include <ranges>

namespace ks::cli {
namespace {

constexpr std::size_t gap = 2;
constexpr std::size_t leastCutWidth = 12;
constexpr std::size_t leastWrappedWidth = 4;

std::size_t widthOf(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        width += terminalWidth(takeCodePoint(text));
    }
    return width;
}

/// The bytes of the longest start that fits.
std::size_t fitting(std::string_view text, std::size_t width) {
    std::size_t bytes = 0;
    for (auto rest = text; !rest.empty(); bytes = text.size() - rest.size()) {
        const auto next = terminalWidth(takeCodePoint(rest));
        if (next > width) {
            break;
        }
        width -= next;
    }
    return bytes;
}

/// Names often differ only at their ends.
std::string withoutMiddle(const std::string& text, std::size_t width) {
    if (widthOf(text) <= width) {
        return text;
    }
    const auto head = text.substr(0, fitting(text, width / 2 + width / 8));
    std::string_view tail = text;
    for (auto left = widthOf(text); left + widthOf(head) + 1 > width;) {
        left -= terminalWidth(takeCodePoint(tail));
    }
    return head + "…" + std::string(tail);
}

/// Takes as much as fits, up to a space if there is one.
std::string takeLine(std::string& text, std::size_t width) {
    const auto most = fitting(text, width);
    const auto space = most < text.size() ? text.rfind(' ', most) : std::string::npos;
    const bool atSpace = space != std::string::npos && space > 0;
    auto line = text.substr(0, atSpace ? space : most);
    text.erase(0, line.size() + (atSpace ? 1 : 0));
    return line;
}

} // namespace

TextTable::TextTable(std::vector<Column> columns, std::size_t maxWidth)
    : columns_(std::move(columns)), maxWidth_(maxWidth), widths_(columns_.size(), std::size_t{0}) {
    std::vector<std::string> headings;
    std::ranges::transform(columns_, std::back_inserter(headings), &Column::heading);
    add(headings);
}

void TextTable::add(const std::vector<std::string>& cells) {
    auto& row = rows_.emplace_back(columns_.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
        row[i] = printable(cells.at(i));
        if (widthOf(row[i]) > maxWidth_) {
            row[i] = row[i].substr(0, fitting(row[i], maxWidth_ - 1)) + "…";
        }
        widths_[i] = std::max(widths_[i].value_or(0), widthOf(row[i]));
    }
}

bool TextTable::narrow(Widths& widths, std::size_t room, std::size_t least) const {
    std::size_t total = 0;
    for (const auto& width : widths) {
        total += width ? *width + gap : 0;
    }
    for (; total > room + gap; --total) {
        std::size_t* widest = nullptr;
        for (std::size_t i = 0; i < widths.size(); ++i) {
            if (auto& width = widths[i];
                width && columns_[i].align == Align::Left && *width > (widest != nullptr ? *widest : least)) {
                widest = &*width;
            }
        }
        if (widest == nullptr) {
            return false;
        }
        --*widest;
    }
    return true;
}

/// All but the first, the least needed first: those that say the same in every row, then keys and dates, then
/// texts beyond the three that tell what a row is about, then the rest. Among equals, from the right.
std::vector<std::size_t> TextTable::bySpareness() const {
    std::vector<std::pair<int, std::size_t>> ranked;
    int texts = columns_.front().align == Align::Left ? 1 : 0;
    for (std::size_t i = 1; i < columns_.size(); ++i) {
        const bool constant =
            rows_.size() > 2 && std::all_of(rows_.begin() + 2, rows_.end(),
                                            [&](const Row& row) { return row[i] == rows_[1][i]; });
        // The narrowest cost little, and a status names nothing.
        const bool isText = columns_[i].align == Align::Left;
        const bool names = isText && !constant &&
                           (widths_[i] <= 5U ||
                            (widths_[i] > leastCutWidth && columns_[i].heading != "Status" && ++texts <= 3));
        ranked.emplace_back(constant                            ? 3
                            : columns_[i].align == Align::Whole ? 2
                            : isText && !names                  ? 1
                                                                : 0,
                            i);
    }
    std::ranges::sort(ranked, std::greater());
    std::vector<std::size_t> order(ranked.size());
    std::ranges::transform(ranked, order.begin(), [](const auto& one) { return one.second; });
    return order;
}

std::string TextTable::line(const Row& row, const Widths& widths) const {
    std::string text;
    for (std::size_t i = 0; i < row.size(); ++i) {
        if (const auto& width = widths[i]) {
            const auto cell = withoutMiddle(row[i], *width);
            const std::string padding(*width - widthOf(cell), ' ');
            text.append(columns_[i].align == Align::Right ? padding + cell : cell + padding).append(gap, ' ');
        }
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text.empty() ? text : text + '\n';
}

std::string TextTable::wrapped(std::optional<std::size_t> width) const {
    auto widths = widths_;
    if (width) {
        narrow(widths, *width, leastWrappedWidth);
    }
    std::string text;
    for (Row rest : rows_.size() > 1 ? rows_ : std::vector<Row>()) {
        while (!std::ranges::all_of(rest, &std::string::empty)) {
            Row part(rest.size());
            for (std::size_t i = 0; i < rest.size(); ++i) {
                part[i] = takeLine(rest[i], widths[i].value_or(0));
            }
            text += line(part, widths);
        }
    }
    return text;
}

TextTable::Fitted TextTable::cut(std::optional<std::size_t> width) const {
    Fitted fitted;
    if (rows_.size() == 1) {
        return fitted;
    }
    auto widths = widths_;
    const auto fits = [&] {
        auto narrowed = widths;
        return !width || narrow(narrowed, *width, leastCutWidth);
    };
    if (!fits()) {
        const auto order = bySpareness();
        std::fill(widths.begin() + 1, widths.end(), std::nullopt);
        for (const auto column : order | std::views::reverse) {
            widths[column] = widths_[column];
            widths[column] = fits() ? widths[column] : std::nullopt;
        }
    }
    for (std::size_t i = 0; i < widths.size(); ++i) {
        if (!widths[i]) {
            fitted.leftOut.push_back(columns_[i].heading);
        }
    }
    if (width) {
        narrow(widths, *width, leastCutWidth);
    }
    for (const auto& row : rows_) {
        fitted.text += line(row, widths);
    }
    return fitted;
}

} // namespace ks::cli
