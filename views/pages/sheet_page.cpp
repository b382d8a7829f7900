#include "views/pages/sheet_page.h"

#include "models/session/qt_text.h"
#include "views/common/theme.h"

#include <QAction>
#include <QShowEvent>

namespace ks {

SheetPanel::SheetPanel(Selection& selection, const char* objectName, const QString& accessibleName)
    : title_(makeLabel(qPrintable(QString(objectName) + "Title"))),
      note_(makeLabel(qPrintable(QString(objectName) + "Note"), Tone::Muted)), controls_(new QHBoxLayout),
      table_(named(new SheetView(selection), objectName, accessibleName)),
      export_(makeButton(qPrintable(QString(objectName) + "Export"), tr("Export…"))) {
    title_->setFont(Theme::font(1.25, QFont::Medium));
    export_->setToolTip(tr("Save this table as CSV, JSON, Markdown, LaTeX or a web page"));
    setFocusProxy(table_);
    auto* layout = pageLayout(this);
    auto* heading = addPadded(layout);
    auto* row = new QHBoxLayout;
    heading->addLayout(row);
    row->setSpacing(6);
    row->addWidget(title_, 1);
    row->addLayout(controls_);
    row->addWidget(export_);
    heading->addWidget(note_);
    auto* indented = new QHBoxLayout;
    indented->setContentsMargins(6, 0, 0, 0); // With a cell's own margin, it lines up with the title.
    indented->addWidget(table_);
    layout->addLayout(indented, 1);
    connect(export_, &QPushButton::clicked, table_, &TableView::exportRows);
}

void SheetPanel::setSheet(Sheet sheet, const QString& title) {
    title_->setText(title.isEmpty() ? shown(sheet.title) : title);
    setOptionalText(note_, sheet.items.empty() ? QString() : shown(sheet.note));
    export_->setEnabled(!sheet.items.empty());
    table_->setSheet(std::move(sheet));
}

SheetPage::SheetPage(Selection& selection) : selection_(selection) {
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        if (change.snapshot && !isVisible()) {
            forget();
            for (auto* panel : findChildren<SheetPanel*>()) {
                panel->setSheet({});
            }
        }
        if (concerns(change)) {
            refresh();
        }
    });
}

void SheetPage::refresh() {
    job_.cancel();
    if (isVisible()) {
        fill();
    }
}

SheetPanel* SheetPage::makePanel(const char* objectName, const QString& accessibleName) {
    auto* panel = new SheetPanel(selection_, objectName, accessibleName);
    SheetView* table = &panel->table();
    auto* open = new QAction(tr("Show in its group"), table);
    table->insertAction(table->actions().front(), open);
    connect(table, &TableView::activated, open, &QAction::trigger);
    connect(open, &QAction::triggered, this, [this, table] {
        const auto item = table->currentItem();
        if (const Run* run = item ? table->sheet().runOf(*item) : nullptr) {
            selection_.select(Digest(run->digest()));
            emit placeWanted({pages::groups});
        }
    });
    return panel;
}

void SheetPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (!event->spontaneous()) {
        fill();
    }
}

} // namespace ks
