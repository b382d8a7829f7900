#pragma once

#include "models/session/library_session.h"
#include "models/session/selection.h"

#include <QAction>

namespace ks {

/// What can be done with the current run, shared by menus and buttons.
class RunActions : public QObject {
    Q_OBJECT
public:
    RunActions(Selection& selection, LibrarySession& library, QWidget* window);

    /// In the order of a menu, with separators.
    const QList<QAction*>& all() const { return all_; }
    QAction* compareWithLeader() const { return compareWithLeader_; }
    QAction* choose() const { return choose_; }
    QAction* compareChosen() const { return compareChosen_; }
    QAction* clearChosen() const { return clearChosen_; }
    QAction* showProblem() const { return showProblem_; }
    QAction* readCode() const { return readCode_; }
    QAction* cite() const { return cite_; }
    QAction* rerun() const { return rerun_; }
    QAction* addNote() const { return addNote_; }
    QAction* reportIssue() const { return reportIssue_; }

    void copy(const QString& text, const QString& what);

signals:
    /// For the status bar.
    void announced(const QString& message);
    /// The run is null for a problem that has none, and the problem empty if there is neither.
    void rerunWanted(const ks::Run* run, const std::string& problem);

private:
    QAction* add(const char* name, const QString& text, const QKeySequence& shortcut,
                 const QString& toolTip = {});
    void refresh();

    Selection& selection_;
    QList<QAction*> all_;
    QAction* compareWithLeader_;
    QAction* choose_;
    QAction* compareChosen_;
    QAction* clearChosen_;
    QAction* showProblem_;
    QAction* readCode_;
    QAction* cite_;
    QAction* citeAsBibtex_;
    QAction* copyDigest_;
    QAction* copyPermalink_;
    QAction* rerun_;
    QAction* addNote_;
    QAction* reportIssue_;
};

} // namespace ks
