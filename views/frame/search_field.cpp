#include "views/frame/search_field.h"

#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace ks {

SearchField::SearchField(Selection& selection, QWidget* window)
    : selection_(selection), suggestions_(named(new QTreeWidget(window), "suggestions", tr("Suggestions"))),
      problem_(makeLabel("queryProblem", Tone::Bad)) {
    named(this, "search", tr("Search"));
    setPlaceholderText(tr("Search by words, or by gpu:b200 sol>=0.9 (Ctrl+Space lists the keys)"));
    setToolTip(toolTipOf(tr("All terms must hold. a,b means either, \"…\" quotes, and a leading - excludes.\n"
                            "nvfp4 gemm  author:…  latency<500us  m>=4096  2048x4096  is:contested")));
    setClearButtonEnabled(true);
    setMinimumWidth(160);
    auto* lens = addAction(Theme::icon("search"), LeadingPosition);
    connect(&Theme::instance(), &Theme::changed, lens, [lens] { lens->setIcon(Theme::icon("search")); });

    suggestions_->setColumnCount(2);
    suggestions_->setHeaderHidden(true);
    suggestions_->setRootIsDecorated(false);
    suggestions_->setUniformRowHeights(true);
    suggestions_->setFocusPolicy(Qt::NoFocus);
    suggestions_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    problem_->setParent(window);
    problem_->setAttribute(Qt::WA_TransparentForMouseEvents);
    for (QWidget* overlay : std::array<QWidget*, 2>{suggestions_, problem_}) {
        setRole(overlay, "overlay");
        overlay->hide();
    }

    connect(this, &QLineEdit::textChanged, this,
            [this](const QString& text) { selection_.setQuery(text.toStdString()); });
    connect(&selection, &Selection::queryChecked, this, &SearchField::showError);
    connect(this, &QLineEdit::textEdited, this, [this] { suggest(false); });
    connect(
        suggestions_, &QTreeWidget::clicked, this, [this](const QModelIndex& index) { take(index.row()); },
        Qt::QueuedConnection);
    // A library that arrives later may have the axis that the query names.
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        if (change.snapshot) {
            dismiss();
        }
    });
}

void SearchField::suggest(bool asked) {
    const auto start = text().left(cursorPosition()).toStdString();
    completing_.run([start, snapshot = selection_.snapshot()] { return complete(start, *snapshot); },
                    [this, start, asked](Completion completion) {
                        completion_ = std::move(completion);
                        offer(start, asked);
                    });
}

void SearchField::offer(const std::string& start, bool asked) {
    const auto typed = lowered(start.substr(completion_.begin));
    const bool afterKey = completion_.begin > 0 && contains(":=<>,", start.substr(completion_.begin - 1, 1));
    const bool atWordEnd = text().mid(cursorPosition(), 1).trimmed().isEmpty();
    const auto& offered = completion_.suggestions;
    const bool isWhole =
        afterKey && !offered.empty() &&
        std::ranges::any_of(offered, [&](const Suggestion& one) { return lowered(one.text) == typed; });
    if (offered.empty() || (!asked && (!atWordEnd || isWhole || (!afterKey && typed.size() < 2)))) {
        dismiss();
        return;
    }
    suggestions_->clear();
    for (const auto& suggestion : offered) {
        auto* item = new QTreeWidgetItem(suggestions_, {toQt(suggestion.text), toQt(suggestion.hint)});
        item->setForeground(1, Theme::colors().muted);
    }
    suggestions_->ensurePolished();
    const auto widthOf = [&](std::string Suggestion::*part) {
        int width = 0;
        for (const auto& suggestion : offered) {
            width = std::max(width, fontMetrics().horizontalAdvance(toQt(suggestion.*part)));
        }
        return std::min(width, 460) + 28;
    };
    suggestions_->setColumnWidth(0, widthOf(&Suggestion::text));
    suggestions_->resize(widthOf(&Suggestion::text) + widthOf(&Suggestion::hint) + 12,
                         suggestions_->sizeHintForRow(0) * std::min(suggestions_->topLevelItemCount(), 12) +
                             2 * suggestions_->frameWidth());
    placeBelow(suggestions_, completion_.begin);
    showError();
}

void SearchField::dismiss() {
    completing_.cancel();
    suggestions_->hide();
    showError();
}

void SearchField::take(int row) {
    if (row >= std::ssize(completion_.suggestions) || completing_.pending()) {
        return;
    }
    const auto suggestion = toQt(completion_.suggestions[static_cast<std::size_t>(row)].text);
    const int begin = static_cast<int>(toQt(text().toStdString().substr(0, completion_.begin)).size());
    const bool isValue = begin > 0 && QString(":=<>,").contains(text().at(begin - 1));
    const bool atEnd = cursorPosition() == text().size();
    setSelection(begin, std::max(0, cursorPosition() - begin));
    insert(suggestion + (isValue && atEnd ? " " : ""));
    if (!suggestion.endsWith(':')) {
        dismiss();
    }
}

bool SearchField::steerSuggestions(int key) {
    const int row = suggestions_->currentIndex().row();
    const int count = suggestions_->topLevelItemCount();
    if (key == Qt::Key_Down || key == Qt::Key_Up) {
        suggestions_->setCurrentItem(suggestions_->topLevelItem(
            (key == Qt::Key_Down ? row + 1 : std::max(row, 0) - 1 + count) % count));
    } else if (key == Qt::Key_Tab || ((key == Qt::Key_Return || key == Qt::Key_Enter) && row >= 0)) {
        take(std::max(row, 0));
    } else if (key == Qt::Key_Escape) {
        dismiss();
    } else {
        return false;
    }
    return true;
}

void SearchField::showError() {
    const auto& error = selection_.queryError();
    // Until the library is open, no axis is known.
    const bool told = error && !selection_.searching() && !completing_.pending() &&
                      !suggestions_->isVisible() && !selection_.snapshot()->runs().empty();
    setTone(this, told ? Tone::Bad : Tone::Normal);
    setAccessibleDescription(told ? shown(error->message) : QString());
    problem_->hide();
    if (told) {
        problem_->setText(tr("Search not applied: %1.").arg(shown(error->message)));
        problem_->ensurePolished();
        const int wide = std::min(fontMetrics().horizontalAdvance(problem_->text()) + 30, 640);
        problem_->resize(wide, problem_->heightForWidth(wide));
        placeBelow(problem_, error->begin);
    }
    update();
}

int SearchField::xOf(std::size_t offset) const {
    const QFontMetricsF metrics(font());
    return cursorRect().center().x() +
           qRound(metrics.horizontalAdvance(toQt(text().toStdString().substr(0, offset))) -
                  metrics.horizontalAdvance(text().left(cursorPosition())));
}

void SearchField::placeBelow(QWidget* overlay, std::size_t offset) const {
    const QPoint at =
        mapTo(overlay->parentWidget(), QPoint(std::clamp(xOf(offset) - 8, 0, width()), height() + 2));
    overlay->move(std::max(0, std::min(at.x(), overlay->parentWidget()->width() - overlay->width())), at.y());
    overlay->show();
    overlay->raise();
}

QRect SearchField::errorMark() const {
    const auto& error = selection_.queryError();
    if (!error || !problem_->isVisible()) {
        return {};
    }
    return QRect(QPoint(xOf(error->begin), cursorRect().bottom() - 2),
                 QPoint(xOf(error->end), cursorRect().bottom())) &
           rect();
}

bool SearchField::event(QEvent* event) {
    // The field would keep these two for editing, but they are the window's.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto keys = static_cast<QKeyEvent*>(event)->keyCombination();
        if (keys == (Qt::CTRL | Qt::Key_E) || keys == (Qt::CTRL | Qt::Key_U)) {
            return true;
        }
    }
    // Here, as Tab never reaches keyPressEvent().
    if (event->type() == QEvent::KeyPress && suggestions_->isVisible() &&
        steerSuggestions(static_cast<QKeyEvent*>(event)->key())) {
        return true;
    }
    return QLineEdit::event(event);
}

void SearchField::keyPressEvent(QKeyEvent* event) {
    constexpr qsizetype longestQuery = 400;
    const int key = event->key();
    if (key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit resultsWanted();
    } else if (key == Qt::Key_Escape) {
        clear();
    } else if (key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        suggest(true);
    } else if (event->matches(QKeySequence::Paste) &&
               QGuiApplication::clipboard()->text().size() > longestQuery) {
        emit recordsPasted();
    } else {
        const auto before = std::pair(text(), cursorPosition());
        QLineEdit::keyPressEvent(event);
        if (text() == before.first && cursorPosition() != before.second) {
            dismiss();
        }
    }
}

void SearchField::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    dismiss();
}

void SearchField::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    const QRect mark = errorMark();
    QPolygonF wave;
    for (int x = mark.left(); x <= mark.right(); x += 2) {
        wave << QPointF(x, (wave.size() % 2 == 0 ? mark.top() : mark.bottom()) + 0.5);
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Theme::colors().bad);
    painter.drawPolyline(wave);
}

} // namespace ks
