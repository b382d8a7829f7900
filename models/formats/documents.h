#pragma once

#include "models/base/json_value.h"
#include "models/formats/text_lines.h"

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
    /// DocumentFormat::caseKey, for a text that may not parse.
    virtual std::string_view caseKeyIn(std::string_view /*text*/) const { return {}; }
};

/// JSON Lines, indented documents, or both, among other text.
void readJsonDocuments(TextLines& lines, DocumentHandler& handler);

/// The line on which YAML starts, or nothing if JSON comes first. Prose above it is left out.
std::optional<std::int64_t> startOfYaml(std::string_view head);
/// YAML 1.2, core schema. Lines before `firstLine`, a title for instance, are left out.
void readYamlDocuments(TextLines& lines, std::int64_t firstLine, DocumentHandler& handler);

/// With a title above the JSON and a Markdown fence around it blanked. Lines keep their numbers.
std::string bareJson(const std::string& text);

/// Whether a text has the keys of a trace, even if it doesn't parse.
bool namesTraces(std::string_view text);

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
