#pragma once

#include "models/items/group_model.h"
#include "views/common/long_list.h"

#include <QActionGroup>
#include <QLabel>

#include <QToolButton>

namespace ks {

/// The list of comparison groups.
class GroupsPane : public QWidget {
    Q_OBJECT
public:
    explicit GroupsPane(Selection& selection);

    GroupOrder order() const { return model_->order(); }
    void setOrder(GroupOrder order);
    /// Selects a run that the filter matches: in the current group if it has one, else in the first.
    void ensureSelection();
    /// Why there are no groups, when no filter is the reason.
    void setEmptyText(const QString& text);
    void exportRows();

    QSize sizeHint() const override { return {320, 400}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showCount();
    void showSelection();
    void copyRows(const QList<int>& rows) const;

    Selection& selection_;
    GroupModel* model_;
    LongList* list_;
    QLabel* count_;

    QLabel* empty_;
    QToolButton* sort_;
    QActionGroup* orders_;
    QString emptyText_;
    bool wantsSelection_ = false; ///< ensureSelection() waits for the rows.
    bool following_ = false;      ///< The list is being moved to the selection, and not by the user.
};

} // namespace ks
