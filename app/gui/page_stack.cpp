#include "app/gui/page_stack.h"

#include "views/common/on_demand.h"

#include <QDockWidget>
#include <QTabBar>

namespace ks {

PageStack::PageStack(std::vector<PageKind> kinds, const Workspace& workspace)
    : kinds_(std::move(kinds)), tabs_(named(new QTabBar, "pages", tr("Pages"))) {
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->setFocusPolicy(Qt::TabFocus);
    for (const auto& kind : kinds_) {
        if (slots_.empty() || kind.section != kinds_[slots_.size() - 1].section) {
            // A heading is a tab that can't be chosen.
            tabs_->setTabEnabled(
                tabs_->addTab(kind.section == Section::Published ? tr("PUBLISHED") : tr("YOURS")), false);
        }
        Slot& slot = slots_.emplace_back();
        slot.holder = new OnDemand<Page>([this, &kind, workspace] {
            Page* page = kind.make(workspace);
            connect(page, &Page::placeWanted, this, &PageStack::go);
            connect(page, &Page::attentionWanted, this, [this, &kind] { turnTo(kind.name); });
            connect(page, &Page::filesWanted, this, &PageStack::filesWanted);
            connect(page, &Page::subjectChanged, this, &PageStack::subjectChanged);
            return page;
        });
        if (kind.madeAtStart) {
            slot.dock = residents_.emplace_back(&slot.holder->content())->dock();
        }
        if (!kind.showsSelectedRun) {
            // It has the dock's room, so its own needs must not widen the window beside that.
            slot.holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        }
        addWidget(slot.holder);
        slot.tab = tabs_->addTab(kind.title);
        tabs_->setTabToolTip(slot.tab, tr("%1 (Alt+%2)").arg(kind.purpose).arg(slots_.size()));
    }
    tabs_->setCurrentIndex(slots_.front().tab);
    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
        turn(static_cast<std::size_t>(std::ranges::find(slots_, tab, &Slot::tab) - slots_.begin()));
    });
}

Page& PageStack::current() const {
    return slots_.at(static_cast<std::size_t>(currentIndex())).holder->content();
}

void PageStack::makeAll() {
    for (const auto& slot : slots_) {
        slot.holder->content();
    }
}

void PageStack::turnTo(std::string_view name) {
    turn(static_cast<std::size_t>(std::ranges::find(kinds_, name, &PageKind::name) - kinds_.begin()));
}

void PageStack::go(const Place& place) {
    turnTo(place.page);
    current().arrive(place);
    current().setFocus();
}

void PageStack::turn(std::size_t index) {
    Slot& from = slots_.at(static_cast<std::size_t>(currentIndex()));
    const Slot& to = slots_.at(index);
    if (&from == &to) {
        return;
    }
    if (from.dock != nullptr) {
        from.dockWanted = !from.dock->isHidden();
    }
    for (const auto& slot : slots_) {
        if (slot.dock != nullptr) {
            slot.dock->setVisible(&slot == &to && slot.dockWanted);
        }
    }
    emit turning(currentKind(), kinds_.at(index));
    setCurrentWidget(to.holder);
    tabs_->setCurrentIndex(to.tab);
}

} // namespace ks
