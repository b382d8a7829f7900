#include "views/common/diff_view.h"

#include "models/reports/trial_comparison_text.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QTextBlock>

namespace ks {
namespace {

/// More would stall the window, and is a rewrite rather than a change.
constexpr std::size_t maxDiffLines = 1000;
constexpr qsizetype maxDiffLineLength = 400;

QString textOf(const DiffLine& line) {
    return toQt(lineText({line.kind, line.text.substr(0, 4 * maxDiffLineLength)})).left(maxDiffLineLength);
}

QColor tint(DiffLine::Kind kind, float opacity) {
    QColor color = kind == DiffLine::Added ? Theme::colors().good : Theme::colors().bad;
    color.setAlphaF(opacity);
    return color;
}

/// For each line of a run that is replaced by as many, the place of its counterpart.
std::vector<std::optional<std::size_t>> counterpartsOf(std::span<const DiffLine> lines) {
    std::vector<std::optional<std::size_t>> partners(lines.size());
    const auto endOfRun = [&](std::size_t at, DiffLine::Kind kind) {
        while (at < lines.size() && lines[at].kind == kind) {
            ++at;
        }
        return at;
    };
    for (std::size_t start = 0; start < lines.size();) {
        const auto middle = endOfRun(start, DiffLine::Removed);
        const auto end = endOfRun(middle, DiffLine::Added);
        for (auto i = start; end - middle == middle - start && i < middle; ++i) {
            partners[i] = middle + i - start;
            partners[middle + i - start] = i;
        }
        start = std::max(end, start + 1);
    }
    return partners;
}

/// The start and the length of what isn't the same at either end. Each has a sign before it.
std::pair<qsizetype, qsizetype> changedPart(const QString& text, const QString& other) {
    const auto start =
        std::mismatch(text.begin() + 1, text.end(), other.begin() + 1, other.end()).first - text.begin();
    const auto tail =
        std::mismatch(text.rbegin(), text.rend() - start, other.rbegin(), other.rend() - start).first -
        text.rbegin();
    return {start, text.size() - start - tail};
}

} // namespace

DiffView::DiffView() {
    named(this, "trialDiff", tr("What changed in the source, flags and versions"));
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFont(Theme::monospaceFont());
    setWordWrapMode(QTextOption::WrapAnywhere);
    setRole(this, "field");
    connect(&Theme::instance(), &Theme::changed, this, &DiffView::fill);
}

void DiffView::setLines(std::vector<DiffLine> lines, const std::string& command) {
    lines_ = std::move(lines);
    if (const auto more = std::ssize(lines_) - static_cast<std::ptrdiff_t>(maxDiffLines); more > 0) {
        lines_.resize(maxDiffLines);
        lines_.push_back({DiffLine::Gap, counted(more, "more line") + ": see " + command});
    }
    fill();
}

void DiffView::fill() {
    clear();
    const auto partners = counterpartsOf(lines_);
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const DiffLine& line = lines_[i];
        QTextBlockFormat block;
        QTextCharFormat plain;
        QTextCharFormat muted;
        muted.setForeground(Theme::colors().muted);
        if (line.kind == DiffLine::Added || line.kind == DiffLine::Removed) {
            block.setBackground(tint(line.kind, 0.13F));
        }
        plain.setFontWeight(line.kind == DiffLine::Heading ? QFont::Bold : QFont::Normal);
        i == 0 ? cursor.setBlockFormat(block) : cursor.insertBlock(block);
        if (line.kind == DiffLine::Heading || line.kind == DiffLine::Gap) {
            cursor.insertText(shown(line.text), line.kind == DiffLine::Gap ? muted : plain);
            continue;
        }
        const auto text = textOf(line);
        const auto [start, length] = partners[i] ? changedPart(text, textOf(lines_[*partners[i]]))
                                                 : std::pair(text.size(), qsizetype{0});
        QTextCharFormat stressed;
        stressed.setBackground(tint(line.kind, 0.35F));
        cursor.insertText(QString("%1 ").arg(line.number > 0 ? QString::number(line.number) : "", 4), muted);
        cursor.insertText(text.left(start), plain);
        cursor.insertText(text.mid(start, length), stressed);
        cursor.insertText(text.mid(start + length), plain);
    }
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
}

} // namespace ks
