#include "models/formats/documents.h"
#include "models/records/json_parser.h"
#include "models/records/text.h"

namespace ks {
namespace {

/// The length of the string that starts `text`, closing quote included; npos if the line ends first.
std::size_t stringLength(std::string_view text) {
    for (std::size_t i = 1; i < text.size(); i += text[i] == '\\' ? 2U : 1U) {
        if (text[i] == '"') {
            return i + 1;
        }
    }
    return std::string_view::npos;
}

class JsonSplitter {
public:
    explicit JsonSplitter(DocumentHandler& handler) : handler_(handler) {}

    void add(Line line) {
        // A record that was cut short must not swallow the next one.
        if (open_ && (isFence(line.text) || (line.text.starts_with("{\"") && !gatherer_.expectsValue()))) {
            finish();
        }
        if (!open_ && startsJson(line.text)) {
            if (JsonValue* root = parser_.tryParse(line.text)) {
                handler_.document(*root, line.number);
                return;
            }
        }
        while (open_ || startsJson(line.text)) {
            if (!std::exchange(open_, true)) {
                firstLine_ = line.number;
            }
            line.text = gatherer_.take(line.text);
            if (gatherer_.text().size() > maxDocumentBytes) {
                throwDocumentTooLarge(firstLine_);
            }
            if (!gatherer_.finished()) {
                return;
            }
            finish();
            line.text.remove_prefix(std::min(line.text.size(), line.text.find_first_not_of(", \t")));
        }
        if (!trimmed(line.text).empty() && !isFence(line.text)) {
            handler_.strayText(line);
        }
    }

    void finish() {
        if (!std::exchange(open_, false)) {
            return;
        }
        const JsonGatherer gathered = std::exchange(gatherer_, {});
        const auto root = parser_.parseDocument(gathered.text(), firstLine_);
        if (root) {
            handler_.document(**root, firstLine_);
        } else {
            handler_.syntaxError(root.error());
            rescueWholeLines(gathered.text());
        }
    }

private:
    /// Records on lines of their own, inside a damaged document, are still good.
    void rescueWholeLines(std::string_view text) {
        std::int64_t number = firstLine_;
        for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n')) {
            text.remove_prefix(at + 1);
            ++number;
            if (!text.starts_with("{\"")) {
                continue;
            }
            auto line = trimmed(text.substr(0, text.find('\n')));
            if (line.ends_with(',')) {
                line.remove_suffix(1);
            }
            if (JsonValue* root = parser_.tryParse(line)) {
                handler_.document(*root, number);
            }
        }
    }

    DocumentHandler& handler_;
    JsonParser parser_;
    JsonGatherer gatherer_;
    bool open_ = false;
    std::int64_t firstLine_ = 0;
};

} // namespace

bool startsJson(std::string_view line) {
    line = trimmedStart(line);
    if (!line.starts_with('{') && !line.starts_with('[')) {
        return false;
    }
    const auto rest = trimmedStart(line.substr(1));
    return rest.empty() || contains(line.front() == '{' ? "\"'}" : "{[", rest.substr(0, 1)) ||
           trimmed(line) == "[]";
}

std::string_view JsonGatherer::take(std::string_view line) {
    if (!text_.empty()) {
        text_ += '\n';
    }
    while (!line.empty() && !finished_) {
        const char c = line.front();
        if (line.starts_with(noBreakSpace)) {
            text_ += ' ';
            line.remove_prefix(noBreakSpace.size());
            continue;
        }
        const auto token = line.substr(0, c == '"' ? stringLength(line) : 1);
        text_ += token;
        line.remove_prefix(token.size());
        if (c == '{' || c == '[') {
            ++depth_;
        }
        if (c == '}' || c == ']') {
            finished_ = --depth_ <= 0;
        }
        if (c != ' ' && c != '\t') {
            last_ = c;
        }
    }
    return line;
}

void readJsonDocuments(TextLines& lines, DocumentHandler& handler) {
    JsonSplitter splitter(handler);
    while (const auto line = lines.next()) {
        splitter.add(*line);
    }
    splitter.finish();
}

} // namespace ks
