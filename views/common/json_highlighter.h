#pragma once

#include <QSyntaxHighlighter>

namespace ks {

/// Colours the keys, strings and other values of JSON.
class JsonHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace ks
