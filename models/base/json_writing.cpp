#include "models/base/json_writing.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace ks {

namespace {

/// JSON lets some control characters stand bare, and a terminal would obey them. Their escapes mean the same.
std::string withoutControls(std::string json) {
    const bool plain = std::ranges::all_of(json, [](char c) { return static_cast<unsigned char>(c) < 0x7F; });
    if (plain) {
        return json;
    }
    std::string escaped;
    for (const auto line : split(json, "\n")) {
        escaped.append(printable(line)).push_back('\n');
    }
    escaped.pop_back();
    return escaped;
}

} // namespace

std::string jsonOf(std::string_view text) {
    return withoutControls(canonicalString(text));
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
    return canonicalString(instant.text());
}

std::string spacedJson(std::string_view json) {
    return withoutControls(nlohmann::ordered_json::parse(json).dump(2));
}

JsonObject& JsonObject::addRaw(std::string_view key, std::string_view json) {
    members_.append(members_.empty() ? "" : ",")
        .append(jsonOf(key))
        .append(":")
        .append(withoutControls(std::string(json)));
    return *this;
}

} // namespace ks
