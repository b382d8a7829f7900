#pragma once

#include <QGridLayout>
#include <QLabel>

namespace ks::runner {

/// Labelled rows that can be hidden. Qt 6.4's QFormLayout squeezes a row that is shown again to nothing.
class FormRows : public QGridLayout {
public:
    FormRows();

    /// `field` takes the keyboard from the label's mnemonic, and names the row; `button` stands to its right.
    QLabel* addRow(const QString& label, QWidget* field, QWidget* button = nullptr);
    /// For controls that keep their own width.
    void addRow(const QString& label, QHBoxLayout* controls);
    void showRowOf(QWidget* field, bool shown);
};

} // namespace ks::runner
