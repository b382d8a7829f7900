#pragma once

#include "models/items/table_model.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

// Small parts that panes are made of.
class QDockWidget;

namespace ks {

/// The name by which tests find it, and the one that a screen reader says.
template <class Widget>
Widget* named(Widget* widget, const char* objectName, const QString& accessibleName) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    return widget;
}

/// Picks a rule of the style sheet.
void setRole(QWidget* widget, const char* role);
void setTone(QWidget* widget, Tone tone);

/// Plain text that wraps and can be selected.
QLabel* makeLabel(const char* objectName, Tone tone = Tone::Normal);
/// Hides the label while it has nothing to say.
void setOptionalText(QLabel* label, const QString& text);

QPushButton* makeButton(const char* objectName, const QString& text);
/// A button that follows an action's state, under its own shorter text.
QPushButton* makeButton(QAction* action, const QString& text);
QToolButton* makeToolButton(const char* objectName, const QString& text);

/// At least `characters` wide, however long its items.
QComboBox* makeComboBox(const char* objectName, const QString& accessibleName, int characters);

/// Adds buttons of which one is pressed; their ids count from 0.
QButtonGroup* addChoices(QBoxLayout* layout, QObject* owner,
                         std::initializer_list<std::pair<const char*, QString>> choices);

/// A widget with the background of a page, and a layout with no margins or spacing.
QVBoxLayout* pageLayout(QWidget* widget);
/// Adds a column with the usual margins.
QVBoxLayout* addPadded(QBoxLayout* layout);

/// A message on a tinted ground, with any buttons beside it. Hidden while it has no text.
class Banner : public QFrame {
public:
    enum class Kind { Info, Caution };

    Banner(const char* objectName, Kind kind);
    void setText(const QString& text);
    /// For a place that can't trade width for height.
    void keepOnOneLine() { label_->setWordWrap(false); }
    void addButton(QPushButton* button) { layout()->addWidget(button); }

private:
    QLabel* label_;
};

/// Paints why a view is empty, in its middle.
void paintEmptyText(QWidget* viewport, const QString& text);

/// Closable and movable, but never floating.
QDockWidget* makeDock(const char* objectName, const QString& title, QWidget* content);

} // namespace ks
