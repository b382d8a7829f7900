#pragma once

#include <QBoxLayout>
#include <QDialog>

namespace ks {

/// Makes a dialog one that deletes itself when closed, with the usual margins and a line that says what it is
/// about.
QVBoxLayout* dialogLayout(QDialog* dialog, const char* objectName, const QString& title,
                          const QString& subject);
/// A row of buttons at the right. `primary` answers to Enter, and `dismiss` closes the dialog.
void addButtons(QDialog* dialog, const QList<QPushButton*>& others, QPushButton* primary,
                const QString& dismiss);

} // namespace ks
