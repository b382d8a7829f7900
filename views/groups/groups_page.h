#pragma once

#include "views/pages/page.h"

class QSplitter;

namespace ks {

class ChartPane;
class GroupsPane;
class RankingPane;

/// The comparison groups, beside the selected one's ranking and charts.
class GroupsPage : public Page {
    Q_OBJECT
public:
    explicit GroupsPage(const Workspace& workspace);

    void focusResults() override;
    void exportTable() override;
    bool exportChart() override;
    QDockWidget* dock() const override { return dock_; }
    void addToPaneMenu(QMenu* menu) override;
    void saveLayout() const override;
    void restoreLayout() override;
    void libraryChanged() override;

private:
    Workspace workspace_;
    GroupsPane* groups_;
    RankingPane* ranking_;
    ChartPane* chart_;
    QSplitter* splitter_;
    QDockWidget* dock_;
};

} // namespace ks
