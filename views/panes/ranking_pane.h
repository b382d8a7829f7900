#pragma once

#include "models/items/ranking_model.h"
#include "views/common/table_view.h"
#include "views/common/widgets.h"
#include "views/panes/run_actions.h"

namespace ks {

/// The current group: what it is, and its runs in rank order.
class RankingPane : public QWidget {
    Q_OBJECT
public:
    RankingPane(Selection& selection, RunActions& actions);

    TableView& table() const { return *table_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showGroup();
    void showOffer(const Group& group);
    void toggleSelectedRows();

    Selection& selection_;
    RankingModel* model_;
    TableView* table_;
    QLabel* title_;
    QLabel* subtitle_;
    Banner* banner_;
    QPushButton* offer_;
};

} // namespace ks
