#include "views/problems/problem_page.h"

#include "models/catalog/names.h"
#include "models/reports/problem_text.h"
#include "models/reports/sheets/trial_sheets.h"
#include "models/session/board_updater.h"
#include "models/session/qt_text.h"
#include "views/dialogs/hardware_dialogs.h"
#include "views/dialogs/run_actions.h"
#include "views/plots/roofline_plots.h"
#include "views/problems/problem_heading.h"
#include "views/problems/problem_tabs.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>

#include <algorithm>

namespace ks {
namespace {

/// `last` is the user's newest trial of it, or null.
ProblemContents contentsOf(const std::string& problem, const Group* focus, Limits& limits,
                           const AssessorPtr& assessor, const AssessmentPtr& last) {
    const auto facts = std::make_shared<const ProblemFacts>(factsOf(problem, focus, limits));
    auto trials = trialsOfProblem(problem, *assessor);
    std::ranges::reverse(trials);
    ProblemContents contents{
        facts, trialsSheet(trials, assessor), {}, problemRoofline(*facts, limits, last.get())};
    std::ranges::transform(trials, std::back_inserter(contents.trialIds),
                           [](const ListedTrialPtr& trial) { return trial->id; });
    std::ranges::find(contents.trials.columns, "operation", &SheetColumn::name)->heading.clear();
    contents.trials.note = "The chart has the newest.";
    contents.trials.emptyText =
        "You have no trial of this problem. Drop a file of results, or choose Rerun….";
    return contents;
}

} // namespace

ProblemPage::ProblemPage(const Workspace& workspace)
    : SheetPage(workspace.selection), workspace_(workspace), body_(new QStackedWidget),
      empty_(makeLabel("problemEmpty", Tone::Muted)), heading_(new ProblemHeading),
      tabs_(new ProblemTabs(workspace.selection)), refresh_(makeButton("refreshThisProblem", tr("Refresh"))),
      code_(makeButton("leaderCode", tr("#1's code…"))),
      showGroup_(makeButton("showProblemGroup", tr("Show the ranking"))) {
    auto* page = new QWidget;
    auto* column = pageLayout(page);
    column->addWidget(heading_);
    column->addWidget(tabs_, 1);
    empty_->setAlignment(Qt::AlignCenter);
    body_->addWidget(empty_);
    body_->addWidget(page);
    pageLayout(this)->addWidget(body_);
    setFocusProxy(empty_);
    addButtons();

    connect(tabs_, &ProblemTabs::groupWanted, this, [this] { emit placeWanted({pages::groups}); });
    connect(tabs_, &ProblemTabs::trialWanted, this, [this](TrialId id) {
        emit placeWanted({pages::results, id});
    });
    connect(&workspace.library, &LibrarySession::trialsChanged, this, [this] {
        isVisible() ? shown_.clear() : forget();
        refresh();
    });
    connect(&workspace.selection, &Selection::changed, this, [this](Selection::Change change) {
        shown_ = change.notebook ? "" : shown_;
        if (change.run && !change.snapshot && std::exchange(asked_, {})) {
            refresh();
        }
    });
}

void ProblemPage::addButtons() {
    auto* formulas = makeButton("problemFormulas", tr("Formulas…"));
    auto* rerun = makeButton("rerunProblem", tr("Rerun…"));
    refresh_->setToolTip(
        tr("Fetch its bounds, reference and official ranking from the SOL-ExecBench leaderboard"));
    formulas->setToolTip(tr("Give its FLOPs or bytes as arithmetic on its axes"));
    rerun->setToolTip(tr("Measure your own kernel on this problem"));
    setRole(rerun, "primary");
    for (auto* button : {refresh_, formulas, code_, showGroup_, rerun}) {
        heading_->buttons()->addWidget(button);
    }
    connect(refresh_, &QPushButton::clicked, this, [this] { workspace_.boards.start(problem()); });
    connect(formulas, &QPushButton::clicked, this,
            [this] { editFormulas(this, workspace_.library, snapshot(), problem()); });
    connect(showGroup_, &QPushButton::clicked, tabs_, &ProblemTabs::groupWanted);
    connect(code_, &QPushButton::clicked, this, [this] {
        if (const Group* group = focus()) {
            selection().select(Digest(group->runs.front()->digest()));
            workspace_.runActions.readCode()->trigger();
        }
    });
    connect(rerun, &QPushButton::clicked, this, [this] {
        emit workspace_.runActions.rerunWanted(focus() != nullptr ? selection().run() : nullptr, problem());
    });
}

void ProblemPage::open(const std::string& problem) {
    // The page's buttons act on the selection, so one of the problem's runs must be selected if it has any.
    const KnownOperation* known = selection().snapshot()->operationNamed(problem);
    asked_ = problem;
    if (focus() == nullptr && known != nullptr && !known->groups.empty()) {
        selection().select(mainGroupOf(known->groups)->runs.front()->digest());
    }
    asked_ = problem;
    refresh();
}

std::string ProblemPage::problem() const {
    return asked_                           ? *asked_
           : selection().group() != nullptr ? selection().group()->operation.value_or("")
                                            : "";
}

const Group* ProblemPage::focus() const {
    const Group* group = selection().group();
    return group != nullptr && lowered(*group->operation) == lowered(problem()) ? group : nullptr;
}

SnapshotPtr ProblemPage::snapshot() const {
    return focus() != nullptr ? selection().snapshot() : workspace_.library.assessor()->snapshot();
}

bool ProblemPage::exportChart() {
    if (body_->currentIndex() > 0) {
        tabs_->exportChart();
    }
    return true;
}

void ProblemPage::forget() {
    shown_.clear();
    tabs_->release();
    empty_->clear();
    setFocusProxy(empty_);
    body_->setCurrentIndex(0);
}

void ProblemPage::fill() {
    const auto name = problem();
    if (name.empty()) {
        forget();
        empty_->setText(
            tr("Select a run, or open a problem from the list, to see what it computes and what limits it."));
        return;
    }
    LibrarySession& library = workspace_.library;
    const auto work = [name, group = focus(), source = snapshot(), assessor = library.assessor(),
                       last = library.lastTrialOf(name)](const Found& found) {
        Limits limits(*source, *found.notebook);
        return std::pair(
            source, contentsOf(name, group, limits, assessor,
                               last ? withDistances(*assessor->assess(last), *found.notebook) : nullptr));
    };
    derive(work, [this, name](std::pair<SnapshotPtr, ProblemContents> answer) {
        ProblemContents& contents = answer.second;
        const ProblemFacts& facts = *contents.facts;
        const auto definition = workspace_.library.definitionOf(name, facts.definition);
        heading_->present(facts, definition.description);
        refresh_->setVisible(isOnLeaderboard(facts));
        showGroup_->setVisible(focus() != nullptr);
        code_->setVisible(focus() != nullptr && focus()->leader != nullptr);
        contents.reference = definition.reference;
        tabs_->present(std::move(contents), std::exchange(shown_, name) != name);
        const bool hadKeyboard = empty_->hasFocus();
        body_->setCurrentIndex(1);
        setFocusProxy(tabs_);
        if (hadKeyboard) {
            setFocus();
        }
    });
}

} // namespace ks
