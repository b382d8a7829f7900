#include "models/base/text.h"

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace ks {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

constexpr char32_t replacementCharacter = 0xFFFD;

bool isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool isContinuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

} // namespace

std::string_view trimmedStart(std::string_view text) {
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(isSpace(text.front()) ? 1 : noBreakSpace.size());
    }
    return text;
}

std::string_view trimmed(std::string_view text) {
    text = trimmedStart(text);
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(isSpace(text.back()) ? 1 : noBreakSpace.size());
    }
    return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + separator.size());
    }
    parts.push_back(text);
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const auto& part : parts) {
        if (!part.empty() && !text.empty()) {
            text += separator;
        }
        text += part;
    }
    return text;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    result.append(text);
    return result;
}

char32_t takeCodePoint(std::string_view& text) {
    const auto* end = text.begin();
    const char32_t codePoint = Utf8::decode(end, text.end());
    const bool valid = boost::locale::utf::is_valid_codepoint(codePoint);
    text.remove_prefix(valid ? static_cast<std::size_t>(end - text.begin()) : 1);
    return valid ? codePoint : replacementCharacter;
}

void appendCodePoint(std::string& text, char32_t codePoint) {
    Utf8::encode(codePoint, std::back_inserter(text));
}

std::size_t countCodePoints(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuation));
}

std::string loweredAscii(std::string_view text) {
    std::string result(text);
    std::ranges::transform(text, result.begin(), [](char c) { return loweredAscii(c); });
    return result;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    std::int64_t number = 0;
    const auto parsed = std::from_chars(text.begin(), text.end(), number);
    return parsed.ec == std::errc() && parsed.ptr == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<double> parseNumber(std::string_view text) {
    double number = 0;
    const auto parsed = std::from_chars(text.begin(), text.end(), number);
    return parsed.ec == std::errc() && parsed.ptr == text.end() && std::isfinite(number)
               ? std::optional(number)
               : std::nullopt;
}

std::string percentEncoded(std::string_view text) {
    std::string encoded;
    for (const char c : text) {
        const bool plain =
            isDigit(c) || isLowerLetter(c) || (c >= 'A' && c <= 'Z') || contains("-._~", {&c, 1});
        encoded += plain ? std::string{c} : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string printable(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    const auto isPlain = [](char c) { return c >= ' ' && c <= '~'; };
    while (!text.empty()) {
        if (const std::string_view plain(text.begin(), std::ranges::find_if_not(text, isPlain));
            !plain.empty()) {
            result += plain;
            text.remove_prefix(plain.size());
            continue;
        }
        const char32_t c = takeCodePoint(text);
        const bool reordersText = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        if (c < 0x20 || (c >= 0x7F && c < 0xA0) || reordersText) {
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
        } else {
            appendCodePoint(result, c);
        }
    }
    return result;
}

std::vector<std::string> printableLines(std::string_view text) {
    const auto plain =
        replaced(replaced(text.substr(0, text.find_last_not_of(" \t\r\n") + 1), "\r\n", "\n"), "\t", "    ");
    std::vector<std::string> lines;
    std::ranges::transform(split(plain, "\n"), std::back_inserter(lines), printable);
    return lines;
}

std::string excerpt(std::string_view text) {
    std::string shown;
    for (int count = 0; count < 80 && !text.empty(); ++count) {
        appendCodePoint(shown, takeCodePoint(text));
    }
    return fmt::format("\"{}{}\"", shown, text.empty() ? "" : "…");
}

std::string groupedDigits(std::int64_t number) {
    std::string text = std::to_string(number);
    const std::size_t firstDigit = number < 0 ? 1 : 0;
    for (std::size_t at = text.size(); at > firstDigit + 3; at -= 3) {
        text.insert(at - 3, 1, ',');
    }
    return text;
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", groupedDigits(number), noun, number == 1 ? "" : "s");
}

} // namespace ks
