#pragma once

#include "models/base/json_value.h"
#include "models/base/problem.h"

#include <memory>

namespace ks {

using ParsedJson = Result<JsonValue*, SyntaxError>;

/// Parses into the arena, which it clears first. Every node and error knows its line.
ParsedJson parseLocated(std::string_view text, JsonArena& arena, std::int64_t firstLine);

/// Parses JSON. A result lives until the next call.
class JsonParser {
public:
    JsonParser();
    ~JsonParser();

    /// The fast way, through simdjson: null if it refuses the text, and nodes know no line.
    JsonValue* tryParse(std::string_view text);
    /// Falls back on parseDocument(), which explains a failure and reads integers beyond 64 bits.
    ParsedJson parse(std::string_view text, std::int64_t firstLine = 1);
    /// Slower: parseLocated().
    ParsedJson parseDocument(std::string_view text, std::int64_t firstLine = 1) {
        return parseLocated(text, arena_, firstLine);
    }

private:
    struct Simd;
    std::unique_ptr<Simd> simd_;
    JsonArena arena_;
};

bool isValidUtf8(std::string_view text);

} // namespace ks
