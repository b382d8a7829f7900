#pragma once

#include <QMenuBar>

namespace ks {

enum class HelpTopic { Keyboard, SolScore, Words };

/// Opens the help at that topic. The shortcuts are read from `menus`, so none can be missing or out of date.
void showHelp(QWidget* parent, const QMenuBar& menus, HelpTopic topic);

} // namespace ks
