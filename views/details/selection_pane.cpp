#include "views/details/selection_pane.h"

#include "views/common/theme.h"
#include "views/common/widgets.h"

namespace ks {

SelectionPane::SelectionPane(Selection& selection, QString emptyText)
    : selection_(selection), emptyText_(std::move(emptyText)), content_(pageLayout(new QWidget(this))) {
    pageLayout(this)->addWidget(content_->parentWidget());
    content_->parentWidget()->hide();
    connect(&Theme::instance(), &Theme::changed, this, &SelectionPane::refresh);
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        if (concerns(change)) {
            refresh();
        }
    });
}

void SelectionPane::refresh() {
    outdated_ = !isVisible();
    if (outdated_) {
        return;
    }
    const Run* run = selection_.run();
    content_->parentWidget()->setVisible(run != nullptr);
    if (run != nullptr) {
        showRun(*run);
    }
}

void SelectionPane::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (outdated_) {
        refresh();
    }
}

void SelectionPane::paintEvent(QPaintEvent* /*event*/) {
    if (selection_.run() == nullptr) {
        paintEmptyText(this, emptyText_);
    }
}

} // namespace ks
