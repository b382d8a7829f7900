#include "views/common/code_view.h"

#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace ks {
namespace {

// Some submissions hold a compiled kernel as one line of megabytes, which would take minutes to lay out.
constexpr qsizetype maxLineLength = 1000;
constexpr qsizetype maxLines = 10'000;

/// What ends a text or a comment that goes on over lines. A block's state is its place here.
constexpr std::array<QStringView, 3> endings{u"\"\"\"", u"'''", u"*/"};

/// Its groups: what opens one of those, a comment, a string, a number and a keyword.
QRegularExpression tokensOf(const QString& openings, const QString& comment, QString keywords) {
    return QRegularExpression(
        QString(R"re((%1)|(%2.*)|("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')|(\b\d[\w.]*)|(%3))re")
            .arg(openings, comment, keywords.replace(' ', '|')));
}

} // namespace

class CodeView::Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    Language language = Language::Python;

protected:
    void highlightBlock(const QString& text) override {
        static const auto python = tokensOf(
            R"("""|''')", "#",
            R"(^\s*@[\w.]+ \b(?:and as assert break class continue def del elif else except False finally for from )"
            R"(global if import in is lambda None not or pass raise return True try while with yield)\b)");
        static const auto cpp = tokensOf(
            R"(/\*)", "//",
            R"(^\s*#\s*\w+ \b(?:__\w+__ asm auto bool break case char class const constexpr continue do double else )"
            R"(extern false float for if inline int long namespace return sizeof static struct switch template )"
            R"(true typename unsigned using void volatile while)\b)");
        const Colors& colors = Theme::colors();
        const std::array inks{colors.muted, colors.good, colors.gold, colors.accent};
        setCurrentBlockState(previousBlockState());
        for (qsizetype at = finishOpenPart(text, 0, 0); at < text.size();) {
            const auto match = (language == Language::Python ? python : cpp).match(text, at);
            if (!match.hasMatch()) {
                break;
            }
            at = match.capturedEnd();
            if (const int group = match.lastCapturedIndex(); group > 1) {
                paint(match.capturedStart(), at, inks.at(static_cast<std::size_t>(group - 2)));
            } else {
                setCurrentBlockState(language == Language::Cpp            ? 2
                                     : match.capturedView() == endings[0] ? 0
                                                                          : 1);
                at = finishOpenPart(text, match.capturedStart(), at);
            }
        }
    }

private:
    void paint(qsizetype from, qsizetype to, const QColor& color) {
        setFormat(static_cast<int>(from), static_cast<int>(to - from), color);
    }

    /// Returns where the code goes on.
    qsizetype finishOpenPart(const QString& text, qsizetype start, qsizetype inside) {
        if (currentBlockState() < 0) {
            return start;
        }
        const auto ending = endings.at(static_cast<std::size_t>(currentBlockState()));
        const auto found = text.indexOf(ending, inside);
        const auto end = found < 0 ? text.size() : found + ending.size();
        paint(start, end, language == Language::Cpp ? Theme::colors().muted : Theme::colors().good);
        setCurrentBlockState(found < 0 ? currentBlockState() : -1);
        return end;
    }
};

CodeView::CodeView() : highlighter_(new Highlighter(document())) {
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFont(Theme::monospaceFont());
    setLineWrapMode(NoWrap);
    setRole(this, "field");
    connect(&Theme::instance(), &Theme::changed, highlighter_, &QSyntaxHighlighter::rehighlight);
}

CodeView::Language CodeView::languageOf(std::string_view fileName) {
    return lowered(fileName).ends_with(".py") ? Language::Python : Language::Cpp;
}

void CodeView::setCode(std::string_view code, Language language) {
    auto lines = shownLines(code);
    if (const auto more = lines.size() - maxLines; more > 0) {
        lines.resize(maxLines);
        lines << tr("… %1 not shown").arg(toQt(counted(more, "more line")));
    }
    for (auto& line : lines) {
        line = line.size() > maxLineLength ? line.left(maxLineLength) + "…" + line.right(8) : line;
    }
    highlighter_->language = language;
    setPlainText(lines.join('\n'));
}

} // namespace ks
