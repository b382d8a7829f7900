#include "views/problems/problems_page.h"

#include "views/problems/openings_page.h"
#include "views/problems/problem_page.h"
#include "views/problems/room_page.h"
#include "views/problems/shape_page.h"

#include <QApplication>
#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace ks {

ProblemsPage::ProblemsPage(const Workspace& workspace)
    : tabs_(named(new QTabBar, "problemTabs", tr("Ways to a problem"))), pages_(new QStackedWidget),
      problem_(new ProblemPage(workspace)) {
    const auto add = [this](const QString& title, Page* page) {
        tabs_->addTab(title);
        pages_->addWidget(page);
        connect(page, &Page::placeWanted, this, &Page::placeWanted);
        connect(page, &Page::filesWanted, this, &Page::filesWanted);
    };
    add(tr("Where there is room"), new RoomPage(workspace));
    add(tr("Close records"), new OpeningsPage(workspace));
    add(tr("For my shape"), new ShapePage(workspace));
    add(tr("This problem"), problem_);
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    setRole(tabs_, "compact");
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(3, 2, 8, 0);
    bar->addWidget(tabs_);
    bar->addStretch();
    auto* layout = pageLayout(this);
    layout->addLayout(bar);
    layout->addWidget(pages_, 1);
    setFocusProxy(&current());

    connect(tabs_, &QTabBar::currentChanged, this, &ProblemsPage::turn);
    // A search is for another problem.
    connect(&workspace.selection, &Selection::changed, this,
            [this, &selection = workspace.selection,
             query = workspace.selection.matches().query](Selection::Change /*change*/) mutable {
                if (std::exchange(query, selection.matches().query) != selection.matches().query &&
                    isVisible() && tabs_->currentIndex() == ProblemTab) {
                    tabs_->setCurrentIndex(RoomTab);
                }
            });
}

Page& ProblemsPage::current() const {
    return *qobject_cast<Page*>(pages_->currentWidget());
}

void ProblemsPage::turn() {
    constexpr std::array subjects{Subject::Runs, Subject::Rankings, Subject::Nothing, Subject::Runs};
    const bool hadKeyboard = pages_->isAncestorOf(QApplication::focusWidget());
    pages_->setCurrentIndex(tabs_->currentIndex());
    setFocusProxy(&current());
    if (hadKeyboard) {
        setFocus();
    }
    emit subjectChanged(subjects.at(static_cast<std::size_t>(tabs_->currentIndex())));
}

void ProblemsPage::arrive(const Place& place) {
    if (place.problem) {
        problem_->open(*place.problem);
        tabs_->setCurrentIndex(ProblemTab);
    }
}

void ProblemsPage::focusResults() {
    tabs_->setCurrentIndex(tabs_->currentIndex() == RecordsTab ? RecordsTab : RoomTab);
    setFocus();
}

bool ProblemsPage::exportChart() {
    return current().exportChart();
}

void ProblemsPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    turn();
}

} // namespace ks
