#include "models/base/canonical_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

namespace ks {
namespace {

void appendNumber(std::string& out, double number) {
    std::array<char, 32> buffer{};
    char* const begin = buffer.data();
    char* const limit = begin + buffer.size();
    if (std::abs(number) < 1e15 && number == std::trunc(number)) {
        out.append(begin, std::to_chars(begin, limit, static_cast<std::int64_t>(number)).ptr);
        return;
    }
    if (number < 0) {
        out += '-';
    }
    char* const end = std::to_chars(begin, limit, std::abs(number), std::chars_format::scientific).ptr;
    char* const mark = std::find(begin, end, 'e');
    int exponent = 0;
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
    const std::string_view digits(begin, std::remove(begin, mark, '.'));

    if (exponent < -6 || exponent > 20) {
        out +=
            fmt::format("{}{}{}e{:+}", digits[0], digits.size() > 1 ? "." : "", digits.substr(1), exponent);
    } else if (exponent < 0) {
        out.append("0.").append(static_cast<std::size_t>(-exponent - 1), '0').append(digits);
    } else if (const auto whole = static_cast<std::size_t>(exponent) + 1; whole >= digits.size()) {
        out.append(digits).append(whole - digits.size(), '0');
    } else {
        out.append(digits.substr(0, whole)).append(".").append(digits.substr(whole));
    }
}

bool needsEscape(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\';
}

/// Looks at eight characters at once, as nearly every text passes.
bool isPlain(std::string_view text) {
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
    if (text.size() < sizeof ones) {
        return std::ranges::none_of(text, needsEscape);
    }
    std::uint64_t borrows = 0;
    for (std::size_t at = 0; at < text.size(); at += sizeof ones) {
        std::uint64_t word = 0;
        std::memcpy(&word, text.data() + std::min(at, text.size() - sizeof word), sizeof word);
        borrows |=
            ((word - ones * 0x20) | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones)) & ~word;
    }
    return (borrows & ones * 0x80) == 0;
}

void appendString(std::string& out, std::string_view text) {
    constexpr std::string_view named = "\"\\\b\f\n\r\t";
    constexpr std::string_view names = "\"\\bfnrt";
    out += '"';
    if (isPlain(text)) {
        out += std::exchange(text, {});
    }
    for (const char c : text) {
        if (!needsEscape(c)) {
            out += c;
        } else if (const auto at = named.find(c); at != std::string_view::npos) {
            out += {'\\', names[at]};
        } else {
            out += fmt::format("\\u{:04x}", static_cast<int>(c));
        }
    }
    out += '"';
}

class Writer {
public:
    Writer(std::string& out, bool indented) : out_(out), indented_(indented) {}

    void write(const JsonValue& value, std::size_t depth = 0) {
        switch (value.type) {
        case JsonType::Null:
            out_ += "null";
            break;
        case JsonType::Boolean:
            out_ += value.boolean ? "true" : "false";
            break;
        case JsonType::Number:
            appendNumber(out_, value.number);
            break;
        case JsonType::String:
            appendString(out_, value.text);
            break;
        case JsonType::Array:
        case JsonType::Object:
            writeContainer(value, depth);
            break;
        }
    }

private:
    void writeContainer(const JsonValue& value, std::size_t depth) {
        const bool isObject = value.type == JsonType::Object;
        const std::size_t first = order_.size();
        for (const auto& child : value.children()) {
            order_.push_back(&child);
        }
        if (isObject) {
            std::ranges::sort(std::span(order_).subspan(first), [](const JsonValue* a, const JsonValue* b) {
                return precedesInUtf16(a->key, b->key);
            });
        }
        out_ += isObject ? '{' : '[';
        for (std::size_t i = 0; i < value.childCount; ++i) {
            const JsonValue& child = *order_[first + i];
            if (i > 0) {
                out_ += ',';
            }
            breakLine(depth + 1);
            if (isObject) {
                appendString(out_, child.key);
                out_ += ':';
                if (indented_) {
                    out_ += ' ';
                }
            }
            write(child, depth + 1);
        }
        if (value.childCount > 0) {
            breakLine(depth);
        }
        out_ += isObject ? '}' : ']';
        order_.resize(first);
    }

    void breakLine(std::size_t depth) {
        if (indented_) {
            out_.append("\n").append(2 * depth, ' ');
        }
    }

    std::string& out_;
    bool indented_;
    /// A stack: the children of each open container, in order. It keeps its room from one document to the
    /// next.
    static inline thread_local std::vector<const JsonValue*> stack;
    std::vector<const JsonValue*>& order_ = stack;
};

} // namespace

void appendCanonical(std::string& out, const JsonValue& value) {
    Writer(out, false).write(value);
}

std::string canonicalJson(const JsonValue& value) {
    std::string out;
    appendCanonical(out, value);
    return out;
}

std::string indentedJson(const JsonValue& value) {
    std::string out;
    Writer(out, true).write(value);
    return out;
}

std::string verbatimJson(const JsonValue& value) {
    if (value.type != JsonType::Object && value.type != JsonType::Array) {
        const auto text = canonicalJson(value);
        return value.isReal && text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
    }
    const bool isObject = value.type == JsonType::Object;
    std::string members;
    for (const auto& child : value.children()) {
        members.append(members.empty() ? "" : ", ")
            .append(isObject ? canonicalString(child.key) + ": " : "")
            .append(verbatimJson(child));
    }
    return isObject ? '{' + members + '}' : '[' + members + ']';
}

std::string canonicalNumber(double number) {
    std::string out;
    appendNumber(out, number);
    return out;
}

std::string canonicalString(std::string_view text) {
    std::string out;
    appendString(out, text);
    return out;
}

bool precedesInUtf16(std::string_view a, std::string_view b) {
    const auto [inA, inB] = std::ranges::mismatch(a, b);
    if (inB == b.end()) {
        return false;
    }
    if (inA == a.end()) {
        return true;
    }
    // UTF-8 sorts as UTF-16 does, except that U+E000 to U+FFFF (lead bytes EE, EF) follow the surrogates.
    const auto weight = [](char c) {
        const unsigned byte = static_cast<unsigned char>(c);
        return byte == 0xEE || byte == 0xEF ? byte + 0x100 : byte;
    };
    return weight(*inA) < weight(*inB);
}

} // namespace ks
