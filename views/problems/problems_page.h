#pragma once

#include "views/pages/page.h"

class QStackedWidget;
class QTabBar;

namespace ks {

class ProblemPage;

/// "Problems": three ways to choose one, and the page of the chosen one.
class ProblemsPage : public Page {
    Q_OBJECT
public:
    explicit ProblemsPage(const Workspace& workspace);

    /// Shows the page of `place.problem`.
    void arrive(const Place& place) override;
    void focusResults() override;
    bool exportChart() override;
    std::optional<std::string> shownProblem() const override { return current().shownProblem(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum Tab { RoomTab, RecordsTab, ShapeTab, ProblemTab };

    Page& current() const;
    void turn();

    QTabBar* tabs_;
    QStackedWidget* pages_;
    ProblemPage* problem_;
};

} // namespace ks
