#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "models/formats/documents.h"
#include "models/formats/salvage.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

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

/// The length of the word for a number that isn't finite, if one starts `text`.
std::size_t nonFiniteLength(std::string_view text) {
    const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    for (const std::string_view word : {"infinity", "inf", "nan(ind)", "nan"}) {
        if (std::ranges::equal(text.substr(sign, word.size()), word, {}, [](char c) { return c | 0x20; })) {
            return sign + word.size();
        }
    }
    return 0;
}

/// Python writes bare Infinity and NaN, and C inf and -nan, which JSON lacks. In results they mean that
/// nothing was measured.
std::string withNullForNonFinite(std::string_view text) {
    std::string mended;
    while (!text.empty()) {
        const auto word = nonFiniteLength(text);
        const auto token = text.substr(0, word > 0 ? word : text.front() == '"' ? stringLength(text) : 1);
        mended += word > 0 ? "null" : token;
        text.remove_prefix(token.size());
    }
    return mended;
}

/// Where a document starts on this line: at once, or after a title that ends in a colon.
std::size_t startOf(std::string_view line) {
    if (startsJson(line)) {
        return 0;
    }
    const auto at = line.find_first_of("{[\"");
    const bool afterTitle = at != std::string_view::npos && trimmed(line.substr(0, at)).ends_with(':');
    return afterTitle && startsJson(line.substr(at)) ? at : std::string_view::npos;
}

class JsonSplitter {
public:
    explicit JsonSplitter(DocumentHandler& handler) : handler_(handler) {}

    void add(Line line) {
        // A record that was cut short must not swallow the next one.
        if (open_ && (isFence(line.text) || (line.text.starts_with('{') && !gatherer_.expectsValue()))) {
            finish();
        }
        if (const auto start = open_ ? std::string_view::npos : startOf(line.text);
            start != std::string_view::npos) {
            line.text.remove_prefix(start);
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
        const bool hasTraces = namesTraces(gathered.text());
        const auto caseKey = hasTraces ? "" : handler_.caseKeyIn(gathered.text());
        const bool isHarnessOutput = hasTraces || !caseKey.empty();
        const auto mended = isHarnessOutput ? withNullForNonFinite(gathered.text()) : "";
        const std::string_view text = isHarnessOutput ? mended : gathered.text();
        const auto root = parser_.parseDocument(text, firstLine_);
        if (root) {
            handler_.document(**root, firstLine_);
        } else if (!caseKey.empty()) {
            const auto rest = salvaged(text, caseKey, firstLine_,
                                       [this](const SyntaxError& error) { handler_.syntaxError(error); });
            if (const auto cases = parser_.parseDocument(rest, firstLine_)) {
                handler_.document(**cases, firstLine_);
            }
        } else if (!rescue(text)) {
            handler_.syntaxError(root.error());
        }
    }

private:
    /// Reads the records in a damaged document one by one, told apart by their indentation: the items of an
    /// array, or what a cut record swallowed. Returns whether it has reported the damage.
    bool rescue(std::string_view text) {
        const bool isArray = trimmedStart(text).starts_with('[');
        const auto second = text.substr(std::min(text.size(), text.find('\n')));
        const auto indent = isArray ? second.substr(0, second.find_first_not_of("\n \t")) : "\n";
        const auto opening = std::string(indent.substr(indent.empty() ? 0 : indent.rfind('\n'))) + '{';
        bool reported = false;
        std::int64_t number = firstLine_;
        for (auto at = indent.empty() ? std::string_view::npos : text.find(opening);
             at != std::string_view::npos;) {
            number += std::ranges::count(text.substr(0, at + 1), '\n');
            text.remove_prefix(at + 1);
            at = text.find(opening);
            auto item = text.substr(0, at);
            if (const auto end = item.rfind('}'); end != std::string_view::npos) {
                item = item.substr(0, end + 1);
            } else if (!isArray) {
                continue; // It can't be a record, and there may be millions.
            }
            if (const auto root = parser_.parseDocument(item, number)) {
                handler_.document(**root, number);
            } else if (isArray) {
                handler_.syntaxError(root.error());
                reported = true;
            }
        }
        return reported;
    }

    DocumentHandler& handler_;
    JsonParser parser_;
    JsonGatherer gatherer_;
    bool open_ = false;
    std::int64_t firstLine_ = 0;
};

} // namespace

std::string bareJson(const std::string& text) {
    auto lines = split(text, "\n");
    // What is left of a document that has lost its start must not pass for a title.
    const auto first = std::ranges::find_if(
        lines, [](std::string_view line) { return startsJson(line) || contains(line, "\":"); });
    if (first == lines.end()) {
        return text;
    }
    std::fill(lines.begin(), first, "");
    std::replace_if(first, lines.end(), isFence, "");
    return fmt::to_string(fmt::join(lines, "\n"));
}

bool namesTraces(std::string_view text) {
    return contains(text, "\"evaluation\"") &&
           (contains(text, "\"definition\"") || contains(text, "\"workload\""));
}

bool startsJson(std::string_view line) {
    line = trimmedStart(line);
    if (!line.starts_with('{') && !line.starts_with('[')) {
        return false;
    }
    if (line.front() == '{') {
        return contains("\"'}", trimmedStart(line.substr(1)).substr(0, 1));
    }
    const auto rest = trimmed(line.substr(std::min(line.size(), line.find_first_not_of("[ \t"))));
    return rest.starts_with('{') || rest.find_first_not_of(']') == std::string_view::npos;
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
            brackets_ += c;
        }
        if (c == '}' || c == ']') {
            brackets_.pop_back();
            finished_ = brackets_.empty();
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
