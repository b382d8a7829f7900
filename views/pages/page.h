#pragma once

#include "models/trials/trial_id.h"

#include <QWidget>

#include <optional>
#include <string_view>

class QDockWidget;
class QLineEdit;
class QMenu;
class QSettings;

namespace ks {

class BoardUpdater;
class FolderWatcher;
class LibrarySession;
class RunActions;
class Selection;

/// What the window shares with its pages. It outlives them.
struct Workspace {
    Selection& selection;
    LibrarySession& library;
    FolderWatcher& watcher;
    BoardUpdater& boards;
    RunActions& runActions;
    QSettings& settings;
    QLineEdit& trialFilter; ///< It takes the search field's place while trials are listed.
};

/// Where in the window the user can be taken.
struct Place {
    std::string_view page; ///< The name of its PageKind.
    std::optional<TrialId> trial;
    bool besideLeader = false;          ///< The trial is wanted against #1, not among its versions.
    std::optional<std::string> problem; ///< The one whose page is wanted.
};

/// The pages that others lead to.
namespace pages {
inline constexpr std::string_view groups = "groups";
inline constexpr std::string_view problems = "problems";
inline constexpr std::string_view changes = "changes";
inline constexpr std::string_view results = "results";
} // namespace pages

/// What a page lists. The filter bar offers only what has an effect there.
enum class Subject { Rankings, Runs, Trials, Nothing };

/// One of the pages that take turns in the middle of the window. This is all that the window knows of any.
class Page : public QWidget {
    Q_OBJECT
public:
    /// It has been turned to. An empty `place.trial` asks for nothing more.
    virtual void arrive(const Place& /*place*/) {}
    /// Gives the keyboard to what the search has found.
    virtual void focusResults() { setFocus(); }
    /// The table that has the keyboard, or else the page's first.
    virtual void exportTable();
    /// Returns false if the page has no charts.
    virtual bool exportChart() { return false; }
    /// What it shows that a page to send could be about.
    virtual std::optional<std::string> shownProblem() const { return std::nullopt; }
    virtual std::vector<TrialId> shownTrials() const { return {}; }

    // Only a page that is made at the start is asked these.
    /// A pane that stands at the window's left while the page is shown. The window takes it over.
    virtual QDockWidget* dock() const { return nullptr; }
    virtual void addToPaneMenu(QMenu* /*menu*/) {}
    virtual void addToRunMenu(QMenu* /*menu*/) {}
    /// Under the keys that start with layout/, which resetting the layout forgets.
    virtual void saveLayout() const {}
    virtual void restoreLayout() {}
    /// The selection has taken in the library as it is now, or the library could not be opened.
    virtual void libraryChanged() {}
    /// A page that refuses asks the user, and closes the window itself later.
    virtual bool mayClose() { return true; }

signals:
    void placeWanted(const ks::Place& place);
    /// It has something to show.
    void attentionWanted();
    void filesWanted();
    /// It now lists something else than its PageKind says.
    void subjectChanged(ks::Subject subject);
};

/// Whose results a page is about. The tabs are grouped by it.
enum class Section { Published, Yours };

/// What the window must know of a page before it is made.
struct PageKind {
    std::string_view name;
    QString title;
    QString purpose; ///< The question that it answers.
    Page* (*make)(const Workspace& workspace) = nullptr;
    Section section = Section::Published;
    Subject subject = Subject::Rankings;
    bool showsSelectedRun = true; ///< If not, it has the room of that dock too.
    bool madeAtStart = false;     ///< Most are made when first shown, so that the window opens sooner.
};

/// PageKind::make
template <class Kind>
Page* makePage(const Workspace& workspace) {
    return new Kind(workspace);
}

} // namespace ks
