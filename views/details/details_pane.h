#pragma once

#include <QTabWidget>

namespace ks {

class ComparePane;
class LibrarySession;
class RunActions;
class Selection;

/// The selected run: its report, its manifest and its comparison with others.
class DetailsPane : public QTabWidget {
    Q_OBJECT
public:
    enum Tab { RunTab, ManifestTab, CompareTab };

    DetailsPane(Selection& selection, LibrarySession& library, RunActions& actions);

    /// Asks to be seen.
    void showTab(Tab tab);

signals:
    void attentionWanted();
    /// Of the selected group's problem, from the leaderboard.
    void refreshWanted();
    /// For the status bar.
    void announced(const QString& message);

private:
    ComparePane* compare_;
};

} // namespace ks
