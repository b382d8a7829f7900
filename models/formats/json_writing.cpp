#include "models/formats/json_writing.h"

#include "models/records/canonical_json.h"
#include "models/records/json_parser.h"
#include "models/records/text.h"

#include <cmath>

namespace ks {

std::string jsonOf(std::string_view text) {
    if (isValidUtf8(text)) {
        return canonicalString(text);
    }
    std::string mended;
    while (!text.empty()) {
        appendCodePoint(mended, takeCodePoint(text));
    }
    return canonicalString(mended);
}

std::string jsonOf(double number) {
    return std::isfinite(number) ? canonicalNumber(number) : "null";
}

std::string jsonOf(std::int64_t number) {
    return std::to_string(number);
}

std::string jsonOf(const Digest& digest) {
    return canonicalString(digest.text());
}

std::string jsonOf(const Instant& instant) {
    return canonicalString(instant.text);
}

std::string spacedJson(std::string_view json) {
    std::string text;
    std::size_t depth = 0;
    const auto newLine = [&] { text.append("\n").append(2 * depth, ' '); };
    bool inString = false;
    bool escaped = false;
    char previous = ' ';
    for (const char c : json) {
        if (inString) {
            inString = escaped || c != '"';
            escaped = !escaped && c == '\\';
            text += c;
            continue;
        }
        if (c == ' ' || c == '\n') {
            continue;
        }
        const bool opened = previous == '{' || previous == '[';
        const bool closes = c == '}' || c == ']';
        depth -= closes ? 1 : 0;
        if (opened != closes || previous == ',') {
            newLine();
        }
        text.append(1, c).append(c == ':' ? " " : "");
        depth += c == '{' || c == '[' ? 1 : 0;
        inString = c == '"';
        previous = c;
    }
    return text;
}

JsonObject& JsonObject::addRaw(std::string_view key, std::string_view json) {
    members_.append(members_.empty() ? "" : ",").append(jsonOf(key)).append(":").append(json);
    return *this;
}

} // namespace ks
