#include "views/common/widgets.h"

#include "views/common/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QDockWidget>
#include <QPainter>
#include <QStyle>

namespace ks {
namespace {

void setStyleProperty(QWidget* widget, const char* name, const QString& value) {
    if (widget->property(name).toString() == value) {
        return;
    }
    widget->setProperty(name, value);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

} // namespace

void setRole(QWidget* widget, const char* role) {
    setStyleProperty(widget, "role", role);
}

void setTone(QWidget* widget, Tone tone) {
    setStyleProperty(widget, "tone",
                     tone == Tone::Muted  ? "muted"
                     : tone == Tone::Good ? "good"
                     : tone == Tone::Bad  ? "bad"
                                          : "");
}

QLabel* makeLabel(const char* objectName, Tone tone) {
    auto* label = new QLabel;
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1); // A long word must not push the panes about.
    setTone(label, tone);
    return label;
}

void setOptionalText(QLabel* label, const QString& text) {
    label->setText(text);
    label->setHidden(text.isEmpty());
}

QPushButton* makeButton(const char* objectName, const QString& text) {
    return named(new QPushButton(text), objectName, text);
}

QPushButton* makeButton(QAction* action, const QString& text) {
    auto* button = makeButton(qPrintable(action->objectName() + "Button"), text);
    const auto follow = [action, button] {
        button->setEnabled(action->isEnabled());
        button->setCheckable(action->isCheckable());
        button->setChecked(action->isChecked());
        button->setToolTip(
            QString("%1 (%2)").arg(action->toolTip(), action->shortcut().toString(QKeySequence::NativeText)));
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QToolButton* makeToolButton(const char* objectName, const QString& text) {
    auto* button = named(new QToolButton, objectName, text);
    button->setText(text);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QComboBox* makeComboBox(const char* objectName, const QString& accessibleName, int characters) {
    auto* box = named(new QComboBox, objectName, accessibleName);
    box->view()->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(characters);
    box->setMaxVisibleItems(20);
    return box;
}

QButtonGroup* addChoices(QBoxLayout* layout, QObject* owner,
                         std::initializer_list<std::pair<const char*, QString>> choices) {
    auto* group = new QButtonGroup(owner);
    int id = 0;
    for (const auto& [objectName, text] : choices) {
        auto* button = makeToolButton(objectName, text);
        button->setCheckable(true);
        button->setChecked(id == 0);
        group->addButton(button, id++);
        layout->addWidget(button);
    }
    return group;
}

QVBoxLayout* pageLayout(QWidget* widget) {
    widget->setAttribute(Qt::WA_StyledBackground);
    setRole(widget, "page");
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

QVBoxLayout* addPadded(QBoxLayout* layout) {
    auto* column = new QVBoxLayout;
    column->setContentsMargins(12, 8, 12, 6);
    column->setSpacing(4);
    layout->addLayout(column);
    return column;
}

Banner::Banner(const char* objectName, Kind kind) : label_(makeLabel(objectName)) {
    setRole(this, kind == Kind::Info ? "info" : "caution");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 6, 6, 6);
    layout->setSpacing(8);
    layout->addWidget(label_, 1);
    hide();
}

void Banner::setText(const QString& text) {
    label_->setText(text);
    setHidden(text.isEmpty());
}

void paintEmptyText(QWidget* viewport, const QString& text) {
    QPainter painter(viewport);
    painter.setPen(Theme::colors().muted);
    painter.drawText(viewport->rect().adjusted(24, 8, -24, -8), Qt::AlignCenter | Qt::TextWordWrap, text);
}

QDockWidget* makeDock(const char* objectName, const QString& title, QWidget* content) {
    auto* dock = named(new QDockWidget(title), objectName, title);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    return dock;
}

} // namespace ks
