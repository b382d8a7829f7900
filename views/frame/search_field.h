#pragma once

#include "models/search/completion.h"
#include "models/session/selection.h"

#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace ks {

/// The query. It suggests keys and values, and marks an error where it stands.
class SearchField : public QLineEdit {
    Q_OBJECT
public:
    /// The suggestions and the error lie over `window`, which keeps the keyboard in this field.
    SearchField(Selection& selection, QWidget* window);

    /// Where the error is underlined; empty if there is none.
    QRect errorMark() const;

signals:
    /// Enter or Down.
    void resultsWanted();
    /// What was pasted is records, not a query.
    void recordsPasted();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Unless `asked`, only once enough is typed to tell what is meant.
    void suggest(bool asked);
    /// `start` is the query up to the cursor.
    void offer(const std::string& start, bool asked);
    void dismiss();
    void take(int row);
    bool steerSuggestions(int key);
    void showError();
    /// The left edge of the character at that byte of the query.
    int xOf(std::size_t offset) const;
    void placeBelow(QWidget* overlay, std::size_t offset) const;

    Selection& selection_;
    Completion completion_;
    LatestJob completing_;
    QTreeWidget* suggestions_;
    QLabel* problem_;
};

} // namespace ks
