#pragma once

#include "models/base/digest.h"
#include "models/base/shared.h"
#include "models/base/time.h"

#include <concepts>
#include <vector>

// Typed values as compact JSON.
namespace ks {

/// Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
std::string jsonOf(std::string_view text);
/// Null unless it is finite.
std::string jsonOf(double number);
std::string jsonOf(std::int64_t number);
std::string jsonOf(const Digest& digest);
std::string jsonOf(const Instant& instant);

std::string jsonOf(std::same_as<bool> auto flag) {
    return flag ? "true" : "false";
}

template <class T>
std::string jsonOf(const std::optional<T>& value) {
    return value ? jsonOf(*value) : "null";
}

template <class T>
std::string jsonOf(const SharedOptional<T>& value) {
    return jsonOf(value.copy());
}

template <class T>
std::string jsonOf(const std::vector<T>& items) {
    std::string text = "[";
    for (const auto& item : items) {
        text.append(text.size() > 1 ? "," : "").append(jsonOf(item));
    }
    return text + "]";
}

/// The same document in the same order, indented by two spaces.
std::string spacedJson(std::string_view json);

/// An object, with its members in the order of adding.
class JsonObject {
public:
    JsonObject& add(std::string_view key, const auto& value) { return addRaw(key, jsonOf(value)); }
    JsonObject& addRaw(std::string_view key, std::string_view json);
    std::string text() const { return "{" + members_ + "}"; }

private:
    std::string members_;
};

inline std::string jsonOf(const JsonObject& object) {
    return object.text();
}

} // namespace ks
