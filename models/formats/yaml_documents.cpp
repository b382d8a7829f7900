#include "models/formats/documents.h"
#include "models/formats/yaml_parser.h"
#include "models/records/text.h"

namespace ks {
namespace {

bool isMarker(std::string_view line, std::string_view marker) {
    return line.starts_with(marker) &&
           (line.size() == marker.size() || contains(" \t", line.substr(marker.size(), 1)));
}

/// Parses each document apart, as libyaml can't go on after an error.
class YamlSplitter {
public:
    explicit YamlSplitter(DocumentHandler& handler) : handler_(handler) {}

    void add(Line line) {
        if (isFence(line.text.substr(0, 3))) {
            finish();
            inProse_ = !inProse_;
        } else if (inProse_) {
            if (!trimmed(line.text).empty()) {
                handler_.strayText(line);
            }
        } else if (isMarker(line.text, "...") || line.text.starts_with('%')) {
            finish();
        } else {
            if (isMarker(line.text, "---")) {
                finish();
            }
            append(line);
        }
    }

    void finish() {
        if (text_.size() > mebibyte) {
            handler_.syntaxError({firstLine_, "this YAML document is larger than 1 MiB, which is the limit. "
                                              "Split it, or write it as JSON"});
        } else if (const auto root = parseYaml(text_, firstLine_, arena_); !root) {
            handler_.syntaxError(root.error());
        } else if ((*root)->type != JsonType::Null) {
            handler_.document(**root, firstLine_);
        }
        text_.clear();
    }

private:
    void append(Line line) {
        if (text_.empty()) {
            firstLine_ = line.number;
        }
        if (text_.size() > mebibyte) {
            return;
        }
        const auto content = trimmedStart(line.text);
        text_ += replaced(line.text.substr(0, line.text.size() - content.size()), noBreakSpace, " ");
        text_.append(content).append("\n");
    }

    DocumentHandler& handler_;
    JsonArena arena_;
    std::string text_;
    std::int64_t firstLine_ = 0;
    bool inProse_ = false; ///< After the fence that closes a Markdown block.
};

} // namespace

void readYamlDocuments(TextLines& lines, std::int64_t firstLine, DocumentHandler& handler) {
    YamlSplitter splitter(handler);
    while (const auto line = lines.next()) {
        if (line->number >= firstLine) {
            splitter.add(*line);
        }
    }
    splitter.finish();
}

} // namespace ks
