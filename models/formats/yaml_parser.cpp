#include "models/formats/yaml_parser.h"

#include "models/base/text.h"

#include <fmt/format.h>
#include <yaml.h>

#include <algorithm>
#include <charconv>
#include <map>

namespace ks {
namespace {

constexpr std::size_t maxAliasExpansions = 100;

struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string_view textOfYaml(const yaml_char_t* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, text) != words.end();
}

std::optional<double> coreNumber(std::string_view text) {
    const char* const end = text.data() + text.size();
    if (text.starts_with("0x") || text.starts_with("0o")) {
        std::uint64_t value = 0;
        const auto parsed = std::from_chars(text.data() + 2, end, value, text[1] == 'x' ? 16 : 8);
        return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(static_cast<double>(value))
                                                             : std::nullopt;
    }
    const auto magnitude = text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
    if (magnitude.empty() || (!isDigit(magnitude.front()) && magnitude.front() != '.')) {
        return std::nullopt;
    }
    double value = 0;
    const auto parsed = std::from_chars(magnitude.data(), magnitude.data() + magnitude.size(), value);
    if (isOneOf(magnitude, {".inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN"}) ||
        (parsed.ptr == end && parsed.ec == std::errc::result_out_of_range)) {
        throw Refusal(excerpt(text) + " is not a finite number; if it is text, put it in quotation marks");
    }
    if (parsed.ec != std::errc() || parsed.ptr != end) {
        return std::nullopt;
    }
    return text.starts_with('-') ? -value : value;
}

std::size_t heightOf(const JsonValue& value) {
    std::size_t height = 0;
    for (const auto& child : value.children()) {
        height = std::max(height, heightOf(child));
    }
    return value.type == JsonType::Array || value.type == JsonType::Object ? height + 1 : 0;
}

/// libyaml's events, which expand nothing by themselves, become a tree under our limits.
class YamlParser {
public:
    YamlParser(std::string_view text, std::int64_t firstLine, JsonArena& arena)
        : arena_(arena), builder_(arena), firstLine_(firstLine) {
        if (yaml_parser_initialize(&parser_) == 0) {
            throw std::bad_alloc();
        }
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                     text.size());
    }
    YamlParser(const YamlParser&) = delete;
    YamlParser& operator=(const YamlParser&) = delete;
    ~YamlParser() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }

    ParsedJson parse() {
        try {
            advance(); // The stream's start.
            if (advance() == YAML_DOCUMENT_START_EVENT) {
                advance();
                readNode();
                advance(); // The document's end.
                if (advance() != YAML_STREAM_END_EVENT) {
                    throw Refusal("a second document needs a line of --- before it");
                }
            }
            return builder_.finish();
        } catch (const Refusal& refusal) {
            return SyntaxError{line_, refusal.what()};
        }
    }

private:
    struct Anchor {
        JsonValue value;
        std::size_t expansions = 0; ///< Those inside it.
    };

    yaml_event_type_t advance() {
        yaml_event_delete(&event_);
        const bool parsed = yaml_parser_parse(&parser_, &event_) != 0;
        line_ = static_cast<std::uint32_t>(static_cast<std::size_t>(firstLine_) +
                                           (parsed ? event_.start_mark : parser_.problem_mark).line);
        if (!parsed) {
            throw Refusal(fmt::format(
                "not valid YAML: {}. Check the indentation (spaces, not tabs) and the quotation marks",
                parser_.problem != nullptr ? parser_.problem : "out of memory"));
        }
        return event_.type;
    }

    void readNode() {
        if (event_.type == YAML_ALIAS_EVENT) {
            readAlias();
            return;
        }
        const bool isScalar = event_.type == YAML_SCALAR_EVENT;
        const bool isMapping = event_.type == YAML_MAPPING_START_EVENT;
        const auto& data = event_.data;
        const std::string anchor(textOfYaml(isScalar    ? data.scalar.anchor
                                            : isMapping ? data.mapping_start.anchor
                                                        : data.sequence_start.anchor));
        const std::size_t earlierExpansions = expansions_;
        const JsonValue value = isScalar ? readScalar() : readContainer(isMapping);
        if (!anchor.empty()) {
            anchors_[anchor] = {value, expansions_ - earlierExpansions};
        }
    }

    void readAlias() {
        const auto name = textOfYaml(event_.data.alias.anchor);
        const auto anchor = anchors_.find(name);
        if (anchor == anchors_.end()) {
            throw Refusal(fmt::format("the alias {} refers to nothing that ends before it", excerpt(name)));
        }
        expansions_ += 1 + anchor->second.expansions;
        if (expansions_ > maxAliasExpansions) {
            throw Refusal("more than 100 alias expansions, which is the limit. Write the values out");
        }
        checkDepth(heightOf(anchor->second.value));
        builder_.add(anchor->second.value);
    }

    std::string_view scalarText() const {
        return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
    }

    JsonValue readScalar() {
        const auto text = scalarText();
        const auto tag = textOfYaml(event_.data.scalar.tag);
        const bool typed = tag.empty()
                               ? event_.data.scalar.style == YAML_PLAIN_SCALAR_STYLE
                               : isOneOf(tag, {YAML_NULL_TAG, YAML_BOOL_TAG, YAML_INT_TAG, YAML_FLOAT_TAG});
        if (!typed && !isOneOf(tag, {"", "!", YAML_STR_TAG})) {
            throw Refusal(fmt::format("the tag {} is not in YAML's core schema; remove it", excerpt(tag)));
        }
        JsonValue value{.type = JsonType::String, .line = line_};
        if (typed && isOneOf(text, {"", "~", "null", "Null", "NULL"})) {
            value.type = JsonType::Null;
        } else if (typed && isOneOf(text, {"true", "True", "TRUE", "false", "False", "FALSE"})) {
            value.type = JsonType::Boolean;
            value.boolean = text.size() == 4;
        } else if (const auto number = typed ? coreNumber(text) : std::nullopt) {
            value.type = JsonType::Number;
            value.number = *number;
        } else {
            value.text = arena_.keep(text);
        }
        builder_.add(value);
        return value;
    }

    JsonValue readContainer(bool isMapping) {
        checkDepth(1);
        builder_.open(isMapping ? JsonType::Object : JsonType::Array, line_);
        while (advance() != (isMapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
            if (isMapping) {
                if (event_.type != YAML_SCALAR_EVENT) {
                    throw Refusal("a key must be plain text");
                }
                if (scalarText() == "<<" && event_.data.scalar.style == YAML_PLAIN_SCALAR_STYLE) {
                    throw Refusal("merge keys (<<) are not part of YAML 1.2. Write the fields out");
                }
                builder_.key(scalarText());
                advance();
            }
            readNode();
        }
        return builder_.close();
    }

    void checkDepth(std::size_t more) const {
        if (builder_.depth() + more > maxNesting) {
            throw Refusal(SyntaxError::tooDeep(line_).message);
        }
    }

    JsonArena& arena_;
    JsonBuilder builder_;
    std::int64_t firstLine_;
    std::uint32_t line_ = 0;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
    std::map<std::string, Anchor, std::less<>> anchors_;
    std::size_t expansions_ = 0;
};

} // namespace

ParsedJson parseYaml(std::string_view text, std::int64_t firstLine, JsonArena& arena) {
    arena.clear();
    return YamlParser(text, firstLine, arena).parse();
}

} // namespace ks
