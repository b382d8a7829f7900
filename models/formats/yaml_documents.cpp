#include "models/base/text.h"
#include "models/catalog/records/manifest.h"
#include "models/formats/documents.h"
#include "models/formats/yaml_parser.h"

#include <algorithm>

namespace ks {
namespace {

/// The key of a line such as `- key: value`, and its value.
std::optional<std::pair<std::string_view, std::string_view>> yamlEntry(std::string_view line) {
    line = trimmed(line);
    line.remove_prefix(std::min(line.size(), line.find_first_not_of("-[{ \"'")));
    const auto key = line.substr(0, line.find_first_of(":\"' "));
    const auto colon = line.find(':');
    if (colon == std::string_view::npos || colon > key.size() + 1) {
        return std::nullopt;
    }
    return std::pair(key, trimmed(line.substr(colon + 1, line.find(" #") - colon - 1)));
}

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

std::optional<std::int64_t> startOfYaml(std::string_view head) {
    std::int64_t start = 1;
    std::int64_t number = 0;
    bool sawEntry = false;
    for (const auto line : split(head, "\n")) {
        ++number;
        const auto content = trimmedStart(line);
        const bool indented = content.size() < line.size();
        if (startsJson(line) && !(indented && sawEntry)) {
            return std::nullopt;
        }
        const auto entry = yamlEntry(line);
        sawEntry = sawEntry || entry;
        if (entry && !(indented && content.starts_with('"')) &&
            (entry->first == "apiVersion" ||
             (entry->first == "kind" && std::ranges::count(kindNames, entry->second) > 0))) {
            return start;
        }
        if (!entry && !indented && !content.empty() && !contains("#-%", content.substr(0, 1))) {
            start = number + 1;
        }
    }
    return std::nullopt;
}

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
