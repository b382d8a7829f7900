#include "views/dialogs/run_actions.h"

#include "models/catalog/comparison.h"
#include "models/reports/citations.h"
#include "models/reports/display.h"
#include "models/session/qt_text.h"
#include "views/dialogs/code_dialog.h"
#include "views/dialogs/issue_dialog.h"
#include "views/dialogs/note_dialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QWidget>

namespace ks {

RunActions::RunActions(Selection& selection, LibrarySession& library, QWidget* window)
    : QObject(window), selection_(selection),
      compareWithLeader_(add("compareWithLeader", tr("Compare with #&1"), tr("Ctrl+L"),
                             tr("Set this run against its group's #1"))),
      choose_(add("choose", tr("C&hoose for comparison"), tr("Ctrl+D"),
                  tr("Tick this run, to compare 2 to 8 runs of any groups"))),
      compareChosen_(add("compareChosen", tr("Compare the ch&osen runs"), tr("Ctrl+Shift+L"))),
      clearChosen_(add("clearChosen", tr("C&lear the chosen runs"), tr("Ctrl+Shift+D"))),
      showProblem_(add("showProblem", tr("Show its proble&m"), tr("Ctrl+P"),
                       tr("What it computes, and what limits it"))),
      readCode_(add("readCode", tr("Its source cod&e…"), tr("Ctrl+K"))),
      cite_(add("cite", tr("&Cite"), tr("Ctrl+T"),
                tr("Copy a citation with the permalink, the digest and today's date"))),
      citeAsBibtex_(add("citeAsBibtex", tr("Cite as &BibTeX"), tr("Ctrl+Shift+T"))),
      copyDigest_(add("copyDigest", tr("Copy the &digest"), tr("Ctrl+Shift+C"))),
      copyPermalink_(add("copyPermalink", tr("Copy the &permalink"), {})),
      rerun_(add("rerun", tr("&Rerun with your kernel…"), tr("Ctrl+R"),
                 tr("Measure your own kernel on this run's problem"))),
      addNote_(add("addNote", tr("Add a &note…"), tr("Ctrl+N"),
                   tr("Say whether you reproduced this run, or what else you saw"))),
      reportIssue_(add("reportIssue", tr("Report an &issue with this run…"), {})) {
    auto* copying = new QMenu(tr("&Cite or copy"), window);
    for (auto* action : {cite_, citeAsBibtex_, copyDigest_, copyPermalink_}) {
        copying->addAction(action);
        all_.removeOne(action);
    }
    all_.insert(all_.indexOf(addNote_), copying->menuAction());
    all_.move(all_.indexOf(rerun_), all_.size() - 1);
    for (auto* first : {showProblem_, copying->menuAction(), rerun_}) {
        auto* separator = new QAction(this);
        separator->setSeparator(true);
        all_.insert(all_.indexOf(first), separator);
    }

    choose_->setCheckable(true);
    connect(choose_, &QAction::triggered, this,
            [this](bool chosen) { selection_.setChosen(*selection_.run(), chosen); });
    connect(clearChosen_, &QAction::triggered, &selection, &Selection::clearChosen);
    connect(cite_, &QAction::triggered, this, [this] {
        copy(toQt(citation(*selection_.snapshot(), *selection_.run(), currentTime())), tr("the citation"));
    });
    connect(citeAsBibtex_, &QAction::triggered, this, [this] {
        copy(toQt(bibtexCitation(*selection_.snapshot(), *selection_.run(), currentTime())),
             tr("the BibTeX entry"));
    });
    connect(addNote_, &QAction::triggered, this, [this, &library, window] {
        const Entrant me = findMe(*selection_.snapshot(), selection_.notebook());
        editNote(window, library,
                 {.run = selection_.run()->digest(),
                  .author = me.empty() ? std::nullopt : std::optional(me.name())});
    });
    connect(readCode_, &QAction::triggered, this,
            [this, &library, window] { ks::readCode(window, selection_, library); });
    connect(rerun_, &QAction::triggered, this, [this] {
        const Run* run = selection_.run();
        emit rerunWanted(run, run != nullptr ? run->group->operation.value_or("") : "");
    });
    connect(reportIssue_, &QAction::triggered, this,
            [this, window] { ks::reportIssue(window, selection_.snapshot(), *selection_.run()); });
    connect(copyDigest_, &QAction::triggered, this,
            [this] { copy(toQt(selection_.run()->digest().text()), tr("the digest")); });
    connect(copyPermalink_, &QAction::triggered, this,
            [this] { copy(shown(permalink(*selection_.run())), tr("the permalink")); });
    connect(&selection, &Selection::changed, this, &RunActions::refresh);
    connect(&selection, &Selection::choiceRefused, this, [this] {
        refresh();
        emit announced(tr("At most %1 runs can be compared. Untick one first.").arg(maxComparedRuns));
    });
    refresh();
}

void RunActions::copy(const QString& text, const QString& what) {
    QGuiApplication::clipboard()->setText(text);
    emit announced(tr("Copied %1").arg(what));
}

QAction* RunActions::add(const char* name, const QString& text, const QKeySequence& shortcut,
                         const QString& toolTip) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    action->setToolTip(toolTip);
    all_ << action;
    return action;
}

void RunActions::refresh() {
    const Run* run = selection_.run();
    for (auto* action : {compareWithLeader_, choose_, readCode_, cite_, citeAsBibtex_}) {
        action->setEnabled(run != nullptr);
    }
    showProblem_->setEnabled(run != nullptr && run->group->operation);
    copyDigest_->setEnabled(run != nullptr && !run->listedOnly);
    addNote_->setEnabled(run != nullptr && !run->fictional());
    for (auto* action : {copyPermalink_, reportIssue_}) {
        action->setEnabled(run != nullptr && !run->fictional() && !run->listedOnly);
    }
    choose_->setChecked(run != nullptr && selection_.isChosen(*run));
    compareChosen_->setEnabled(selection_.chosen().size() >= 2);
    clearChosen_->setEnabled(!selection_.chosen().empty());
}

} // namespace ks
