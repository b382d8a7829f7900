#pragma once

#include "models/base/text.h"

#include <QStringList>

#include <algorithm>

namespace ks {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Imported text for a plain-text place, with its control characters made visible.
inline QString shown(std::string_view text) {
    return toQt(printable(text));
}

inline QStringList shownLines(std::string_view text) {
    QStringList lines;
    for (const auto& line : printableLines(text)) {
        lines << toQt(line);
    }
    return lines;
}

/// For a menu or a button, where & would mark a shortcut.
inline QString menuText(std::string_view text) {
    return shown(text).replace('&', "&&");
}

/// A message of the library's, as a sentence of its own.
inline QString sentenceOf(std::string_view message) {
    const auto text = shown(message);
    return (message.empty() || message.starts_with('/') ? text : text.left(1).toUpper() + text.mid(1)) +
           (text.endsWith('.') ? "" : ".");
}

/// Tooltips guess whether they hold markup. This settles it, and keeps text as text.
inline QString toolTipOf(const QString& text) {
    // Short lines stay whole; Qt would wrap them into a narrow block.
    const bool isShort =
        std::ranges::all_of(text.split('\n'), [](const QString& line) { return line.size() < 100; });
    return text.isEmpty() ? text
                          : QString("<p style='white-space: %1'>%2</p>")
                                .arg(isShort ? "pre" : "pre-wrap", text.toHtmlEscaped());
}

} // namespace ks
