#include "views/problems/room_page.h"

#include "models/reports/problem_text.h"
#include "models/reports/sheets/problem_sheets.h"
#include "models/search/unentered_problems.h"
#include "models/session/board_updater.h"
#include "models/session/qt_text.h"
#include "models/trials/assessor.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

#include <algorithm>

namespace ks {

RoomPage::RoomPage(const Workspace& workspace)
    : SheetPage(workspace.selection), library_(workspace.library),
      panel_(new SheetPanel(workspace.selection, "room", tr("Problems"))),
      refresh_(makeButton("refreshBounds", tr("Refresh all bounds"))) {
    pageLayout(this)->addWidget(panel_);
    setFocusProxy(panel_);
    refresh_->setToolTip(
        tr("Fetch every problem's bounds, level and reference from the SOL-ExecBench leaderboard"));
    panel_->controls()->addWidget(refresh_);
    SheetView* table = &panel_->table();
    table->setSpareColumn("Family");
    auto* open = new QAction(tr("Show this problem"), table);
    table->insertAction(table->actions().front(), open);

    connect(refresh_, &QPushButton::clicked, &workspace.boards, &BoardUpdater::startAll);
    connect(table, &TableView::activated, open, &QAction::trigger);
    connect(open, &QAction::triggered, this, [this, table] {
        if (const auto item = table->currentItem()) {
            if (const Run* run = table->sheet().runOf(*item)) {
                selection().select(Digest(run->digest()));
            }
            emit placeWanted(
                {.page = pages::problems, .problem = table->sheet().find("operation")->shown(*item)});
        }
    });
}

void RoomPage::fill() {
    struct Listed {
        Sheet sheet;
        QString title;
        bool lacksBounds = false;
    };
    // A library without runs shows the sample, but may hold problems of its own.
    const auto work = [own = library_.assessor()->snapshot()](const Found& found) {
        const auto& query = found.matches->query;
        const auto unentered =
            own != found.snapshot ? unenteredProblems(query, *own) : std::vector<std::string>();
        const Snapshot& snapshot = unentered.empty() ? *found.snapshot : *own;
        Limits limits(snapshot, *found.notebook);
        auto problems = unentered.empty()
                            ? headroomOf(found.matches->groups, unenteredProblems(query, snapshot), limits)
                            : headroomOf({}, unentered, limits);
        const auto title = shown(roomLine(problems));
        const bool lacksBounds = std::ranges::any_of(problems, &Headroom::lacksBounds);
        return Listed{problemsSheet(std::move(problems)), title, lacksBounds};
    };
    derive(work, [this](Listed listed) {
        refresh_->setVisible(listed.lacksBounds);
        panel_->setSheet(std::move(listed.sheet), listed.title);
    });
}

} // namespace ks
