#include "models/formats/salvage.h"

#include <algorithm>

namespace ks {

std::string salvaged(std::string_view text, std::string_view caseKey, std::int64_t firstLine,
                     const std::function<void(const SyntaxError&)>& report) {
    struct Open {
        char closer;
        std::size_t at; ///< In the mended text.
        std::int64_t line;
    };
    JsonParser parser;
    std::string mended;
    std::vector<Open> open;
    std::size_t caseDepth = 0;
    std::pair<std::size_t, std::string> lastWhole; // The mended text's length after a case, and its closers.
    std::int64_t line = firstLine;
    bool inString = false;
    for (std::size_t at = 0; at < text.size() && open.size() <= maxNesting; ++at) {
        const char c = text[at];
        mended += c;
        if (c == '\n') {
            ++line;
            inString = false; // So that a lost quotation mark costs only its case.
        } else if (c == '\\' && inString && at + 1 < text.size()) {
            mended += text[++at];
        } else if (c == '"') {
            inString = !inString;
            const auto rest = text.substr(at + 1);
            if (inString && caseDepth == 0 && rest.starts_with(caseKey) &&
                rest.substr(caseKey.size()).starts_with('"')) {
                caseDepth = open.size();
            }
        } else if (!inString && (c == '{' || c == '[')) {
            open.push_back({c == '{' ? '}' : ']', mended.size() - 1, line});
        } else if (!inString && (c == '}' || c == ']') && !open.empty()) {
            const Open closed = open.back();
            open.pop_back();
            if (open.size() + 1 != caseDepth || mended.find(caseKey, closed.at) == std::string::npos) {
                continue;
            }
            if (const auto parsed =
                    parser.parseDocument(std::string_view(mended).substr(closed.at), closed.line);
                !parsed) {
                report(parsed.error());
                mended.replace(closed.at, std::string::npos,
                               "null" + std::string(static_cast<std::size_t>(line - closed.line), '\n'));
            }
            lastWhole = {mended.size(), ""};
            std::transform(open.rbegin(), open.rend(), std::back_inserter(lastWhole.second),
                           [](const Open& one) { return one.closer; });
        }
    }
    if (const auto whole = parser.parseDocument(mended, firstLine); !whole) {
        // Between cases there is little to damage, so the last whole one before that line is where it ends.
        const auto before = std::string_view(mended).substr(0, lastWhole.first);
        const auto lastLine = firstLine + std::ranges::count(before, '\n');
        report(whole.error());
        if (whole.error().line < lastLine) {
            std::size_t end = 0;
            for (auto number = firstLine; number < whole.error().line; ++number) {
                end = mended.find('\n', end) + 1;
            }
            return salvaged(std::string_view(mended).substr(0, end), caseKey, firstLine,
                            [](const SyntaxError&) {});
        }
        return std::string(before) + lastWhole.second;
    }
    return mended;
}

} // namespace ks
