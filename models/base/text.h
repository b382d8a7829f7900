#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Helpers for UTF-8 text. None depends on the user's locale.
namespace ks {

inline constexpr auto npos = std::string_view::npos;
inline constexpr std::string_view noBreakSpace = "\xC2\xA0";
inline constexpr std::string_view dotSeparator = " · ";

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isLowerLetter(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool isHexDigit(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'f');
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Without white space, the no-break space included, at the start or at both ends.
std::string_view trimmedStart(std::string_view text);
std::string_view trimmed(std::string_view text);

std::vector<std::string_view> split(std::string_view text, std::string_view separator);
/// Joins the parts that are not empty.
std::string joined(const std::vector<std::string>& parts, std::string_view separator = dotSeparator);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// Removes the first character from `text`, which must not be empty. A bad byte reads as U+FFFD.
char32_t takeCodePoint(std::string_view& text);
void appendCodePoint(std::string& text, char32_t codePoint);
std::size_t countCodePoints(std::string_view text);

/// The columns that a character takes on a terminal.
std::size_t terminalWidth(char32_t codePoint);

std::string lowered(std::string_view text);
/// For keywords and identifiers.
std::string loweredAscii(std::string_view text);
constexpr char loweredAscii(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
/// The whole text as a number.
std::optional<std::int64_t> parseInteger(std::string_view text);
/// Likewise, if it is finite.
std::optional<double> parseNumber(std::string_view text);

/// The enumerator whose place among `names` has that name.
template <class Enum>
std::optional<Enum> enumNamed(std::span<const std::string_view> names, std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

/// Control characters, which could steer a terminal or break a row, become visible escapes.
std::string printable(std::string_view text);
/// The same for each line, without the empty ones at the end. A tab becomes spaces.
std::vector<std::string> printableLines(std::string_view text);
/// In quotation marks and cut short, for a message.
std::string excerpt(std::string_view text);
/// For a part of an address.
std::string percentEncoded(std::string_view text);

/// 7,857
std::string groupedDigits(std::int64_t number);
/// "1 run", "7,857 runs"
std::string counted(std::int64_t number, std::string_view noun);

} // namespace ks
