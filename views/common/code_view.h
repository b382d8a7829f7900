#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace ks {

/// Source code to read, highlighted as Python or else as C++.
class CodeView : public QPlainTextEdit {
    Q_OBJECT
public:
    enum class Language { Python, Cpp };

    CodeView();

    /// By a file's extension.
    static Language languageOf(std::string_view fileName);
    void setCode(std::string_view code, Language language);

private:
    class Highlighter;
    Highlighter* highlighter_;
};

} // namespace ks
