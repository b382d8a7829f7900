#pragma once

#include "views/pages/page.h"

#include <QStackedWidget>

class QTabBar;

namespace ks {

template <class Content>
class OnDemand;

/// The pages in the middle of the window, and their tabs.
class PageStack : public QStackedWidget {
    Q_OBJECT
public:
    PageStack(std::vector<PageKind> kinds, const Workspace& workspace);

    /// The window places it.
    QTabBar& tabs() const { return *tabs_; }
    const std::vector<PageKind>& kinds() const { return kinds_; }
    const PageKind& currentKind() const { return kinds_.at(static_cast<std::size_t>(currentIndex())); }
    Page& current() const;
    /// Those that are made at the start.
    const std::vector<Page*>& residents() const { return residents_; }
    void makeAll();

    /// Leaves the keyboard where it is.
    void turnTo(std::string_view name);
    void turnToFirst() { turnTo(kinds_.front().name); }
    /// Turns to its page, and gives that the keyboard.
    void go(const Place& place);

signals:
    /// Before the page is shown, so that it is laid out once.
    void turning(const ks::PageKind& from, const ks::PageKind& to);
    void filesWanted();
    void subjectChanged(ks::Subject subject);

private:
    struct Slot {
        OnDemand<Page>* holder = nullptr;
        int tab = 0;
        QDockWidget* dock = nullptr;
        bool dockWanted = true; ///< When its page was last in view.
    };

    void turn(std::size_t index);

    std::vector<PageKind> kinds_;
    std::vector<Slot> slots_;
    std::vector<Page*> residents_;
    QTabBar* tabs_;
};

} // namespace ks
