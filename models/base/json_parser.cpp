#include "models/base/json_parser.h"

#include <simdjson.h>

#include <stdexcept>

namespace ks {
namespace {

namespace dom = simdjson::dom;

void copyInto(JsonValue& value, dom::element element, JsonArena& arena, std::size_t depth);

template <class Container>
void copyChildren(JsonValue& value, Container container, JsonArena& arena, std::size_t depth) {
    if (depth >= maxNesting) {
        throw std::length_error("too deep");
    }
    value.childCount = container.size();
    value.firstChild = arena.allocate(value.childCount);
    JsonValue* child = value.firstChild;
    for (const auto item : container) {
        if constexpr (std::is_same_v<Container, dom::object>) {
            child->key = item.key;
            copyInto(*child++, item.value, arena, depth + 1);
        } else {
            copyInto(*child++, item, arena, depth + 1);
        }
    }
}

void copyInto(JsonValue& value, dom::element element, JsonArena& arena, std::size_t depth) {
    switch (element.type()) {
    case dom::element_type::OBJECT:
        value.type = JsonType::Object;
        copyChildren(value, element.get_object().value_unsafe(), arena, depth);
        break;
    case dom::element_type::ARRAY:
        value.type = JsonType::Array;
        copyChildren(value, element.get_array().value_unsafe(), arena, depth);
        break;
    case dom::element_type::STRING:
        value.type = JsonType::String;
        value.text = element.get_string().value_unsafe();
        break;
    case dom::element_type::BOOL:
        value.type = JsonType::Boolean;
        value.boolean = element.get_bool().value_unsafe();
        break;
    case dom::element_type::NULL_VALUE:
        break;
    default:
        value.type = JsonType::Number;
        value.isReal = element.type() == dom::element_type::DOUBLE;
        value.number = element.get_double().value_unsafe();
    }
}

} // namespace

struct JsonParser::Simd {
    dom::parser parser;
};

JsonParser::JsonParser() : simd_(std::make_unique<Simd>()) {}
JsonParser::~JsonParser() = default;

JsonValue* JsonParser::tryParse(std::string_view text) {
    arena_.clear();
    dom::element element;
    if (text.empty() || simd_->parser.parse(text.data(), text.size()).get(element) != simdjson::SUCCESS) {
        return nullptr;
    }
    try {
        JsonValue* root = arena_.allocate(1);
        copyInto(*root, element, arena_, 0);
        return root;
    } catch (const std::length_error&) {
        return nullptr; // parseDocument() names the limit.
    }
}

ParsedJson JsonParser::parse(std::string_view text, std::int64_t firstLine) {
    if (JsonValue* root = tryParse(text)) {
        return root;
    }
    return parseDocument(text, firstLine);
}

bool isValidUtf8(std::string_view text) {
    return simdjson::validate_utf8(text);
}

} // namespace ks
