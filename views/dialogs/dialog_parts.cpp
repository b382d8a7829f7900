#include "views/dialogs/dialog_parts.h"

#include "views/common/widgets.h"

namespace ks {

QVBoxLayout* dialogLayout(QDialog* dialog, const char* objectName, const QString& title,
                          const QString& subject) {
    named(dialog, objectName, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(dialog->fontMetrics().averageCharWidth() * 76);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(16, 14, 16, 14);
    layout->setSpacing(10);
    auto* label = makeLabel("dialogSubject", Tone::Muted);
    label->setText(subject);
    layout->addWidget(label);
    return layout;
}

void addButtons(QDialog* dialog, const QList<QPushButton*>& others, QPushButton* primary,
                const QString& dismiss) {
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    static_cast<QBoxLayout*>(dialog->layout())->addLayout(row);
    auto* close = makeButton("dismiss", dismiss);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    for (auto* button : others) {
        row->addWidget(button);
    }
    row->addStretch();
    row->addWidget(close);
    if (primary != nullptr) {
        setRole(primary, "primary");
        row->addWidget(primary);
    }
    (primary != nullptr ? primary : close)->setDefault(true);
}

} // namespace ks
