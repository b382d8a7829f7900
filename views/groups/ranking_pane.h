#pragma once

#include "models/items/ranking_model.h"
#include "views/common/sheet_view.h"
#include "views/common/widgets.h"
#include "views/dialogs/run_actions.h"

namespace ks {

/// The current group: what it is, and its runs in rank order.
class RankingPane : public QWidget {
    Q_OBJECT
public:
    RankingPane(Selection& selection, RunActions& actions);

    TableView& table() const { return *table_; }
    /// Puts another table of the group in the ranking's place; with none, the ranking comes back.
    void showInstead(std::optional<Sheet> sheet);

signals:
    /// For a group of the SOL-ExecBench leaderboard.
    void refreshWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showGroup();
    void showOffer(const Group& group);
    void toggleSelectedRows();

    Selection& selection_;
    RankingModel* model_;
    TableView* table_;
    SheetView* other_;
    QLabel* title_;
    QLabel* subtitle_;
    QLabel* partial_;
    Banner* banner_;
    QPushButton* offer_;
    QToolButton* problem_;
    QToolButton* refresh_;
};

} // namespace ks
