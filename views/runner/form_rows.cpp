#include "views/runner/form_rows.h"

namespace ks::runner {

FormRows::FormRows() {
    setSpacing(6);
    setColumnStretch(1, 1);
}

QLabel* FormRows::addRow(const QString& label, QWidget* field, QWidget* button) {
    const int row = rowCount();
    auto* text = new QLabel(label);
    text->setBuddy(field);
    addWidget(text, row, 0);
    addWidget(field, row, 1, 1, button != nullptr ? 1 : 2);
    if (button != nullptr) {
        addWidget(button, row, 2);
    }
    return text;
}

void FormRows::addRow(const QString& label, QHBoxLayout* controls) {
    const int row = rowCount();
    controls->addStretch();
    addWidget(new QLabel(label), row, 0);
    addLayout(controls, row, 1, 1, 2);
}

void FormRows::showRowOf(QWidget* field, bool shown) {
    for (int row = 0; row < rowCount(); ++row) {
        const QLayoutItem* middle = itemAtPosition(row, 1);
        for (int column = 0; middle != nullptr && middle->widget() == field && column < columnCount();
             ++column) {
            itemAtPosition(row, column)->widget()->setVisible(shown);
        }
    }
}

} // namespace ks::runner
