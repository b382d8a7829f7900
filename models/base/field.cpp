#include "models/base/field.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Lower-case letters, digits and `punctuation`, which may not come first.
bool isWord(std::string_view text, std::string_view punctuation) {
    const auto isPlain = [](char c) { return isLowerLetter(c) || isDigit(c); };
    return !text.empty() && isPlain(text.front()) && std::ranges::all_of(text, [&](char c) {
        return isPlain(c) || punctuation.find(c) != std::string_view::npos;
    });
}

bool isHttpsUrl(std::string_view text) {
    constexpr std::string_view scheme = "https://";
    if (!text.starts_with(scheme)) {
        return false;
    }
    const auto host = text.substr(scheme.size(), text.find_first_of("/?#", scheme.size()) - scheme.size());
    return !host.empty() &&
           std::ranges::none_of(host, [](char c) { return static_cast<unsigned char>(c) <= ' '; });
}

std::string_view describe(JsonType type) {
    constexpr std::array names{"null", "true or false", "a number", "text", "a list", "an object"};
    return names[static_cast<std::size_t>(type)];
}

} // namespace

namespace rules {
const TextRule token{
    .accepts = [](std::string_view text) { return isWord(text, "_") && !isDigit(text.front()); },
    .expected = "lower-case letters, digits and _, starting with a letter"};
const TextRule slug{100, [](std::string_view text) { return isWord(text, "-"); },
                    "lower-case letters, digits and -"};
const TextRule name{200, [](std::string_view text) { return isWord(text, "._-"); },
                    "lower-case letters, digits and . _ -"};
const TextRule commit{
    .accepts =
        [](std::string_view text) { return text.size() == 40 && std::ranges::all_of(text, isHexDigit); },
    .expected = "a full commit hash of 40 lower-case hex digits"};
const TextRule httpsUrl{2000, isHttpsUrl, "an https:// address"};
} // namespace rules

Field::Field(JsonValue* value, Findings& findings) : value_(value), findings_(&findings) {
    if (value_ != nullptr) {
        value_->decoded = true;
    }
}

void Field::fail(std::string message) const {
    constexpr std::size_t enough = 20;
    auto& errors = findings_->errors;
    const auto repeats = [&](const Findings::Entry& error) {
        return error.at == value_ && error.text == message;
    };
    if (value_ != nullptr && errors.size() < enough && std::ranges::none_of(errors, repeats)) {
        errors.push_back({value_, std::move(message)});
    }
}

bool Field::expect(JsonType type) const {
    if (value_ == nullptr) {
        return false;
    }
    if (value_->type != type) {
        const bool quotesHelp = type == JsonType::String && value_->type == JsonType::Number;
        fail(fmt::format("must be {}, not {}{}", describe(type), describe(value_->type),
                         quotesHelp ? "; put it in quotation marks" : ""));
    }
    return value_->type == type;
}

bool Field::check(std::string_view text, const TextRule& rule) const {
    if (text.size() > rule.maxLength && countCodePoints(text) > rule.maxLength) {
        fail(fmt::format("is longer than {} characters", rule.maxLength));
        return false;
    }
    if (rule.accepts != nullptr && !rule.accepts(text)) {
        fail(fmt::format("{} must be {}", excerpt(text), rule.expected));
        return false;
    }
    return true;
}

Field Field::optional(std::string_view name) const {
    return {expect(JsonType::Object) ? value_->find(name) : nullptr, *findings_};
}

Field Field::required(std::string_view name) const {
    const Field field = optional(name);
    if (!field && value_ != nullptr && value_->type == JsonType::Object) {
        fail(fmt::format("the field \"{}\" is missing", name));
    }
    return field;
}

Field Field::nullable(std::string_view name) const {
    const Field field = optional(name);
    return field && field.value_->type == JsonType::Null ? Field(nullptr, *findings_) : field;
}

std::vector<Field> Field::items(std::size_t atLeast) const {
    std::vector<Field> fields;
    if (!expect(JsonType::Array)) {
        return fields;
    }
    if (value_->childCount < atLeast) {
        fail(fmt::format("needs at least {}", counted(static_cast<std::int64_t>(atLeast), "item")));
    }
    fields.reserve(value_->childCount);
    for (auto& child : value_->children()) {
        fields.emplace_back(&child, *findings_);
    }
    return fields;
}

std::vector<Field> Field::members(const TextRule& keys) const {
    std::vector<Field> fields;
    if (!expect(JsonType::Object)) {
        return fields;
    }
    fields.reserve(value_->childCount);
    for (auto& child : value_->children()) {
        fields.emplace_back(&child, *findings_).check(child.key, keys);
    }
    // A map has no order: every copy of a record must decode alike.
    std::ranges::sort(fields, {}, [](const Field& field) { return field.value_->key; });
    return fields;
}

std::optional<std::string> Field::optionalText(const TextRule& rule) const {
    if (!expect(JsonType::String) || !check(value_->text, rule)) {
        return std::nullopt;
    }
    return std::string(value_->text);
}

std::optional<std::size_t> Field::indexIn(std::span<const std::string_view> names) const {
    if (!expect(JsonType::String)) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(names, value_->text);
    if (found == names.end()) {
        fail(fmt::format("{} must be {}{}", excerpt(value_->text), names.size() > 1 ? "one of " : "",
                         fmt::join(names, ", ")));
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::string Field::choice(std::initializer_list<std::string_view> names) const {
    return indexIn(names) ? std::string(value_->text) : std::string();
}

std::optional<double> Field::number(Bounds bounds) const {
    if (!expect(JsonType::Number)) {
        return std::nullopt;
    }
    const double value = value_->number;
    if (value > bounds.maximum) {
        fail(fmt::format("{} must be at most {}", canonicalNumber(value), bounds.maximum));
    } else if (value < bounds.minimum) {
        fail(fmt::format("{} must be {}", canonicalNumber(value),
                         bounds.minimum > 0 ? "above 0" : "0 or more"));
    } else {
        return value;
    }
    return std::nullopt;
}

std::optional<std::int64_t> Field::integer(Bounds bounds) const {
    const auto value = number(bounds);
    if (!value) {
        return std::nullopt;
    }
    if (*value != std::trunc(*value) || std::abs(*value) > static_cast<double>(maxSafeInteger)) {
        fail(fmt::format("{} must be a whole number below 2^53", canonicalNumber(*value)));
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*value);
}

std::optional<bool> Field::boolean() const {
    return expect(JsonType::Boolean) ? std::optional(value_->boolean) : std::nullopt;
}

std::optional<Digest> Field::digest() const {
    if (!expect(JsonType::String)) {
        return std::nullopt;
    }
    const auto digest = Digest::parse(value_->text);
    if (!digest) {
        fail(excerpt(value_->text) + " must be sha256: and 64 lower-case hex digits");
    }
    return digest;
}

std::optional<Instant> Field::instant() const {
    if (!expect(JsonType::String)) {
        return std::nullopt;
    }
    auto instant = Instant::parse(value_->text);
    if (!instant) {
        fail(excerpt(value_->text) + " must be a time in UTC, such as 2026-08-01T12:00:00Z");
    }
    return instant;
}

std::optional<std::int64_t> Field::durationNs() const {
    if (value_ == nullptr || value_->type != JsonType::String) {
        return integer(notNegative);
    }
    const auto nanoseconds = parseDurationNs(value_->text);
    if (nanoseconds) {
        value_->type = JsonType::Number;
        value_->number = static_cast<double>(*nanoseconds);
    } else {
        fail(excerpt(value_->text) +
             " must be a whole number of nanoseconds, written like 8120 or \"0.008 ms\" (ns, us, µs, ms, s)");
    }
    return nanoseconds;
}

} // namespace ks
