#pragma once

#include "models/formats/text_lines.h"
#include "models/records/json_value.h"

// Finding the JSON or YAML documents in a text. A bad document doesn't cost the others.
namespace ks {

class DocumentHandler {
public:
    virtual ~DocumentHandler() = default;
    /// `root` lives until this returns.
    virtual void document(JsonValue& root, std::int64_t line) = 0;
    virtual void syntaxError(const SyntaxError& error) = 0;
    /// A line outside any document, such as a title.
    virtual void strayText(const Line& line) = 0;
};

/// JSON Lines, indented documents, or both, among other text.
void readJsonDocuments(TextLines& lines, DocumentHandler& handler);

/// YAML 1.2, core schema. Lines before `firstLine`, a title for instance, are left out.
void readYamlDocuments(TextLines& lines, std::int64_t firstLine, DocumentHandler& handler);

/// Whether JSON starts on this line, rather than prose in brackets.
bool startsJson(std::string_view line);

/// Gathers one JSON document from lines, by following its brackets.
class JsonGatherer {
public:
    /// The first line must be one that startsJson().
    /// Takes as much of `line` as belongs to the document, and returns the remainder.
    std::string_view take(std::string_view line);

    bool finished() const { return finished_; }
    /// Whether a value may come next.
    bool expectsValue() const {
        return last_ == '[' || (last_ == ',' && brackets_.ends_with('[')) || last_ == ':';
    }
    /// With no-break spaces between tokens made plain.
    const std::string& text() const { return text_; }

private:
    std::string text_;
    std::string brackets_; ///< Those still open.
    char last_ = '\0';
    bool finished_ = false;
};

} // namespace ks
