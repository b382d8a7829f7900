// The part of json_parser.h that needs no simdjson, which the harness is built without.
#include "models/base/json_parser.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <istream>
#include <streambuf>

namespace ks {
namespace {

using Json = nlohmann::json;

/// Hands a text to the parser and knows the line that it has reached.
class LineCountingBuffer : public std::streambuf {
public:
    LineCountingBuffer(std::string_view text, std::int64_t firstLine) : text_(text), line_(firstLine) {}
    std::uint32_t line() const { return static_cast<std::uint32_t>(line_); }

protected:
    int_type uflow() override {
        if (at_ == text_.size()) {
            return traits_type::eof();
        }
        // A line break counts only once the next byte is read: the parser looks one byte past a number.
        if (at_ > 0 && text_[at_ - 1] == '\n') {
            ++line_;
        }
        return traits_type::to_int_type(text_[at_++]);
    }

private:
    std::string_view text_;
    std::size_t at_ = 0;
    std::int64_t line_;
};

/// The parser's explanation, without its error code and its own idea of the position.
std::string causeOf(const Json::exception& error) {
    std::string_view cause = error.what();
    const auto dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    return std::string(cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200)));
}

class TreeWriter : public nlohmann::json_sax<Json> {
public:
    TreeWriter(JsonArena& arena, const LineCountingBuffer& input)
        : arena_(arena), builder_(arena), input_(input) {}

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add({.type = JsonType::Boolean, .boolean = value}); }
    bool number_integer(std::int64_t value) override { return addNumber(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) override { return addNumber(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*text*/) override {
        return add({.type = JsonType::Number, .isReal = true, .number = value});
    }
    bool string(std::string& text) override {
        return add({.type = JsonType::String, .text = arena_.keep(text)});
    }
    bool binary(Json::binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(JsonType::Object); }
    bool start_array(std::size_t /*size*/) override { return open(JsonType::Array); }
    bool end_object() override { return end_array(); }

    bool end_array() override {
        builder_.close();
        return true;
    }

    bool key(std::string& name) override {
        builder_.key(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        error_ = {input_.line(),
                  fmt::format("not valid JSON: {}. Mend the text, or copy it again whole", causeOf(error))};
        return false;
    }

    JsonValue* root() { return builder_.finish(); }
    const SyntaxError& error() const { return error_; }

private:
    bool add(JsonValue value) {
        value.line = input_.line();
        builder_.add(value);
        return true;
    }

    bool addNumber(double value) { return add({.type = JsonType::Number, .number = value}); }

    bool open(JsonType type) {
        if (builder_.depth() >= maxNesting) {
            error_ = SyntaxError::tooDeep(input_.line());
            return false;
        }
        builder_.open(type, input_.line());
        return true;
    }

    JsonArena& arena_;
    JsonBuilder builder_;
    const LineCountingBuffer& input_;
    SyntaxError error_;
};

} // namespace

ParsedJson parseLocated(std::string_view text, JsonArena& arena, std::int64_t firstLine) {
    arena.clear();
    LineCountingBuffer buffer(text, firstLine);
    std::istream stream(&buffer);
    TreeWriter writer(arena, buffer);
    try {
        if (!Json::sax_parse(stream, &writer)) {
            return writer.error();
        }
        return writer.root();
    } catch (const std::length_error& limit) {
        return SyntaxError{buffer.line(), limit.what()};
    }
}

} // namespace ks
