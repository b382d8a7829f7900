#pragma once

#include <QActionGroup>
#include <QMenu>

namespace ks {

template <class Do>
QAction* add(QMenu* menu, const char* name, const QString& text, const QKeySequence& shortcut, Do act) {
    auto* action = menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    QObject::connect(action, &QAction::triggered, menu, std::move(act));
    return action;
}

/// Makes the actions a choice of one, and ticks the one that `current` names whenever the menu opens.
template <class Current>
void makeExclusive(QMenu* menu, const QList<QAction*>& actions, Current current) {
    auto* group = new QActionGroup(menu);
    for (auto* action : actions) {
        group->addAction(action)->setCheckable(true);
    }
    QObject::connect(menu, &QMenu::aboutToShow, group,
                     [actions, current] { actions.at(static_cast<int>(current()))->setChecked(true); });
}

} // namespace ks
