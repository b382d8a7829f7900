#pragma once

#include "models/records/text.h"

#include <QString>

namespace ks {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Imported text for a plain-text place, with its control characters made visible.
inline QString shown(std::string_view text) {
    return toQt(printable(text));
}

/// Tooltips guess whether they hold markup. This settles it, and keeps text as text.
inline QString toolTipOf(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace ks
