#pragma once

#include "models/base/digest.h"
#include "models/base/json_value.h"
#include "models/base/time.h"

#include <initializer_list>
#include <limits>
#include <vector>

namespace ks {

/// What decoding one record found wrong.
struct Findings {
    struct Entry {
        const JsonValue* at;
        std::string text;
    };
    std::vector<Entry> errors;
    std::vector<Entry> unknownFields; ///< Each named by its kind and path.
};

/// What a text must look like.
struct TextRule {
    std::size_t maxLength = std::numeric_limits<std::size_t>::max();
    bool (*accepts)(std::string_view) = nullptr;
    std::string_view expected;
};

namespace rules {
extern const TextRule token; ///< lower_snake_case
extern const TextRule slug;  ///< lower-kebab-case
extern const TextRule name;  ///< A manifest's name.
extern const TextRule commit;
extern const TextRule httpsUrl;
constexpr TextRule upTo(std::size_t maxLength) {
    return {.maxLength = maxLength};
}
} // namespace rules

struct Bounds {
    double minimum = std::numeric_limits<double>::lowest();
    double maximum = std::numeric_limits<double>::max();
};
inline constexpr Bounds notNegative{.minimum = 0};
inline constexpr Bounds positive{.minimum = std::numeric_limits<double>::min()};
inline constexpr Bounds proportion{.minimum = 0, .maximum = 1};

/// A place in a record, which may be absent. Reading it checks it: a fault goes to the findings and reads as
/// absent, so a decoder is a plain list of fields and reports every fault in one pass.
class Field {
public:
    Field(JsonValue* value, Findings& findings);

    explicit operator bool() const { return value_ != nullptr; }
    JsonValue* value() const { return value_; }
    Findings& findings() const { return *findings_; }
    std::string key() const { return std::string(value_->key); }
    void fail(std::string message) const;

    Field required(std::string_view name) const;
    Field optional(std::string_view name) const;
    /// Optional, and null counts as absent.
    Field nullable(std::string_view name) const;
    std::vector<Field> items(std::size_t atLeast = 0) const;
    std::vector<Field> members(const TextRule& keys = rules::token) const;

    std::string text(const TextRule& rule = {}) const { return optionalText(rule).value_or(""); }
    std::optional<std::string> optionalText(const TextRule& rule = {}) const;
    std::string choice(std::initializer_list<std::string_view> names) const;
    /// The index of the text among `names`.
    std::optional<std::size_t> indexIn(std::span<const std::string_view> names) const;
    std::optional<double> number(Bounds bounds = {}) const;
    std::optional<std::int64_t> integer(Bounds bounds = {}) const;
    std::optional<bool> boolean() const;
    std::optional<Digest> digest() const;
    std::optional<Instant> instant() const;
    /// Also rewrites a text as its whole nanoseconds, which is how it is hashed.
    std::optional<std::int64_t> durationNs() const;

private:
    bool expect(JsonType type) const;
    bool check(std::string_view text, const TextRule& rule) const;

    JsonValue* value_;
    Findings* findings_;
};

} // namespace ks
