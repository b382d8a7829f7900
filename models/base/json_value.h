#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

inline constexpr std::size_t maxNesting = 64;
inline constexpr std::size_t maxValuesPerDocument = 8'000'000;

enum class JsonType : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// A node of a parsed document, whichever parser read it, so that one set of decoders and one canonical
/// writer serve them all. Duplicate keys survive, to be reported. Its memory belongs to the parser.
struct JsonValue {
    JsonType type = JsonType::Null;
    bool boolean = false;
    bool decoded = false;   ///< Set by Field: what no decoder asked for is an unknown field.
    bool isReal = false;    ///< A number was written with a point or an exponent.
    std::uint32_t line = 0; ///< In the file; 0 in a one-line document.
    double number = 0;
    std::string_view text;
    std::string_view key; ///< Its name, in an object.
    JsonValue* firstChild = nullptr;
    std::size_t childCount = 0;

    std::span<JsonValue> children() const { return {firstChild, childCount}; }
    /// The member of that name, if this is an object that has one.
    JsonValue* find(std::string_view name) const;
};

/// Why a text could not be parsed.
struct SyntaxError {
    std::int64_t line = 0;
    std::string message;

    static SyntaxError tooDeep(std::int64_t line);
};

/// Holds the nodes and strings of one document at a time.
class JsonArena {
public:
    JsonArena();
    void clear();
    /// Throws std::length_error beyond maxValuesPerDocument.
    JsonValue* allocate(std::size_t count);
    std::string_view keep(std::string_view text);

private:
    std::vector<std::byte> reused_;
    std::pmr::monotonic_buffer_resource memory_;
    std::size_t values_ = 0;
};

/// Builds a tree from a parser's events.
class JsonBuilder {
public:
    explicit JsonBuilder(JsonArena& arena) : arena_(arena) {}

    void key(std::string_view name) { key_ = arena_.keep(name); }
    void add(JsonValue value);
    void open(JsonType type, std::uint32_t line);
    const JsonValue& close();
    std::size_t depth() const { return open_.size(); }
    JsonValue* finish();

private:
    JsonArena& arena_;
    std::string_view key_;
    std::vector<JsonValue> pending_;
    std::vector<std::size_t> open_; ///< Indexes of the unfinished containers in pending_.
};

/// The second of two members with one name, anywhere under `value`.
const JsonValue* findDuplicateKey(const JsonValue& value);
/// The JSON pointer (RFC 6901) from `root` to `target`.
std::optional<std::string> pointerTo(const JsonValue& root, const JsonValue& target);

} // namespace ks
