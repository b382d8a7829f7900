#include "views/common/json_highlighter.h"

#include "views/common/theme.h"

#include <QRegularExpression>

namespace ks {

void JsonHighlighter::highlightBlock(const QString& text) {
    static const QRegularExpression token(R"(("(?:[^"\\]++|\\.)*+")(:)?|[-+.\w]+)");
    const Colors& colors = Theme::colors();
    setFormat(0, static_cast<int>(text.size()), colors.muted);
    for (auto matches = token.globalMatch(text); matches.hasNext();) {
        const auto match = matches.next();
        const bool isString = match.capturedLength(1) > 0;
        const bool isKey = match.capturedLength(2) > 0;
        setFormat(static_cast<int>(match.capturedStart()),
                  static_cast<int>(match.capturedLength(isString ? 1 : 0)),
                  isKey      ? colors.text
                  : isString ? colors.good
                             : colors.accent);
    }
}

} // namespace ks
